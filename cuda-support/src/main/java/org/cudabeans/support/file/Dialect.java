package org.cudabeans.support.file;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The words that have a meaning in C++, or in CUDA. */
enum Dialect {
  CPP,
  CUDA;

  /** In lower case, each is the name of its colour. */
  enum Meaning {
    KEYWORD,
    NUMBER,
    QUALIFIER,
    BUILTIN,
    INTRINSIC
  }

  private static final String KEYWORDS =
      """
      alignas alignof and asm auto bool break case catch char char8_t char16_t char32_t class
      co_await co_return co_yield concept const const_cast consteval constexpr constinit continue
      decltype default delete do double dynamic_cast else enum explicit export extern false final
      float for friend goto if inline int long mutable namespace new noexcept not NULL nullptr
      operator or override private protected public register reinterpret_cast requires restrict
      __restrict __restrict__ return short signed sizeof static static_assert static_cast struct
      switch template this thread_local throw true try typedef typeid typename union unsigned using
      virtual void volatile wchar_t while xor
      size_t ssize_t ptrdiff_t int8_t int16_t int32_t int64_t intptr_t
      uint8_t uint16_t uint32_t uint64_t uintptr_t
      """;
  private static final String QUALIFIERS =
      """
      __global__ __device__ __host__ __shared__ __constant__ __managed__ __grid_constant__
      __forceinline__ __noinline__ __inline_hint__ __launch_bounds__ __maxnreg__ __cluster_dims__
      __align__
      """;
  private static final String BUILT_INS =
      "threadIdx blockIdx blockDim gridDim warpSize __CUDA_ARCH__ __CUDACC__";
  private static final String TYPES =
      "dim3 half half2 __half __half2 nv_bfloat16 nv_bfloat162 __nv_bfloat16 __nv_bfloat162";
  private static final String VECTOR_ELEMENTS =
      "char uchar short ushort int uint long ulong longlong ulonglong float double";
  private static final Pattern INTRINSIC =
      Pattern.compile(
          """
          __(syncthreads\\w*|syncwarp|threadfence\\w*|activemask|\\w+_sync|ld(g|ca|cg|cs|lu|cv)
            |trap|nanosleep|u?mul(24|hi|64hi)|(popc|clz|ffs|brev)(ll)?
            |(exp|exp10|log|log2|log10|sin|cos|sincos|tan|pow|saturate|fdivide)f
            |[fd](add|sub|mul|div|ma|maf|rcp|sqrt)_r[nzud]
            |(float|double|half|u?int|u?ll|longlong)(2|_as_)\\w+)
          |atomic(Add|Sub|Exch|Min|Max|Inc|Dec|CAS|And|Or|Xor)(_block|_system)?
          """,
          Pattern.COMMENTS);
  private static final Pattern RUNTIME_TYPE = Pattern.compile("cuda[A-Z]\\w*_t");
  private static final Map<String, Meaning> CPP_WORDS = new HashMap<>();
  private static final Map<String, Meaning> CUDA_WORDS = new HashMap<>();

  static {
    split(KEYWORDS).forEach(word -> CPP_WORDS.put(word, Meaning.KEYWORD));
    CUDA_WORDS.putAll(CPP_WORDS);
    split(QUALIFIERS).forEach(word -> CUDA_WORDS.put(word, Meaning.QUALIFIER));
    split(BUILT_INS).forEach(word -> CUDA_WORDS.put(word, Meaning.BUILTIN));
    split(TYPES).forEach(word -> CUDA_WORDS.put(word, Meaning.KEYWORD));
    for (String element : split(VECTOR_ELEMENTS)) {
      for (String width : split("1 2 3 4 4_16a 4_32a")) {
        CUDA_WORDS.put(element + width, Meaning.KEYWORD);
      }
    }
  }

  /** Empty for an ordinary name. */
  Optional<Meaning> meaningOf(String word) {
    Meaning listed = (this == CUDA ? CUDA_WORDS : CPP_WORDS).get(word);
    if (listed != null) {
      return Optional.of(listed);
    }
    if (word.startsWith(".") || Character.isDigit(word.charAt(0))) {
      return Optional.of(Meaning.NUMBER);
    }
    if (this == CUDA && INTRINSIC.matcher(word).matches()) {
      return Optional.of(Meaning.INTRINSIC);
    }
    return this == CUDA && RUNTIME_TYPE.matcher(word).matches()
        ? Optional.of(Meaning.KEYWORD)
        : Optional.empty();
  }

  private static List<String> split(String words) {
    return List.of(words.split("\\s"));
  }
}
