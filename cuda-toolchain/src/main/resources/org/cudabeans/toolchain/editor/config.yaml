# A CUDA file is compiled twice, so neither side of "#ifdef __CUDA_ARCH__" is dead code.
SemanticTokens:
  DisabledKinds: [InactiveCode]
Diagnostics:
  UnusedIncludes: None
