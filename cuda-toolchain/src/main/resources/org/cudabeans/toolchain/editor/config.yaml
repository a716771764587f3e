# A CUDA file is compiled twice, so neither side of "#ifdef __CUDA_ARCH__" is dead code.
SemanticTokens:
  DisabledKinds: [InactiveCode]
# It would propose names whose header is not included, and takes seconds of a core at every start.
Index:
  StandardLibrary: No
Diagnostics:
  UnusedIncludes: None
