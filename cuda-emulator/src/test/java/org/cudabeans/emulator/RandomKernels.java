package org.cudabeans.emulator;

import java.util.List;
import java.util.Random;

/**
 * Writes a CUDA program of seeded random kernels, which prints a digest of what each computed. They
 * have no races, so any right execution prints the same.
 */
final class RandomKernels {
  private static final List<String> SHAPES =
      List.of("64", "16, 4", "8, 8", "32, 2, 2", "96", "24, 4", "10, 7", "50", "4, 8, 2", "48, 2");
  private static final List<String> WORDS = List.of("a", "b", "c", "u", "v");
  private static final int STATEMENTS = 9;

  private final Random random;
  private boolean wholeWarps;
  private int loops;

  RandomKernels(long seed) {
    random = new Random(seed);
  }

  String program(int kernels) {
    StringBuilder text = new StringBuilder("#include \"random_kernels.cuh\"\n");
    StringBuilder launches = new StringBuilder();
    int firstShape = random.nextInt(SHAPES.size());
    for (int kernel = 0; kernel < kernels; kernel++) {
      String shape = SHAPES.get((firstShape + kernel) % SHAPES.size());
      wholeWarps = !shape.equals("10, 7") && !shape.equals("50");
      text.append(
          "KERNEL(k%d) {\nBEGIN();\n%sEND();\n}\n".formatted(kernel, block(STATEMENTS, 3, true)));
      launches.append("show(k%d, dim3(%s));\n".formatted(kernel, shape));
    }
    return text + "int main() {\n" + launches + "}\n";
  }

  /** Only where all threads of the block are together may they meet. */
  private String block(int statements, int depth, boolean together) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < statements; i++) {
      text.append(statement(depth, together)).append('\n');
    }
    return text.toString();
  }

  private String statement(int depth, boolean together) {
    int kind = random.nextInt(10);
    if (kind < 3 && depth > 0) {
      return control(depth - 1, together);
    }
    if (kind < 5 && together) {
      return meeting();
    }
    return fill(
        pick(
            "W = #;",
            "W += #;",
            "W ^= ?  ? # : #;",
            "f = f * 0.5f + (float)(# % 100);",
            "f = fminf(sqrtf(fabsf(f)), d) / 3;",
            "d = fma(d, 0.25, (double)(int)(#)) - f;",
            "W = (int)f + (d > w);",
            "w = w * 3 + (long long)(int)(#) * (#);",
            "W = w >> 9 ^ __umulhi(#, #);",
            "out[2 * total + i] += #;",
            "bytes[i] = #;",
            "own[# & 3] += #;",
            "atomicAdd(out + 3 * total + (# & 7), #);",
            "{ uint4 q = ((const uint4 *)in)[@]; W += q.x ^ q.w; }",
            "{ unsigned j = t - 3; if (j < 40) W += in[j]; }",
            "if (?) W += in[(size_t)i + n];"));
  }

  private String control(int depth, boolean together) {
    String counter = "j" + loops++;
    int size = 1 + random.nextInt(3);
    return switch (random.nextInt(6)) {
      case 0 -> fill("if (?) {\n") + block(size, depth, false) + "}";
      case 1 ->
          fill("if (?) {\n")
              + block(size, depth, false)
              + "} else {\n"
              + block(size, depth, false)
              + "}";
      case 2 -> "if (blockIdx.x != 1) {\n" + block(size, depth, together) + "}";
      case 3 ->
          "for (int %s = 0; %1$s < n; %1$s++) {\nu += %1$s;\n".formatted(counter)
              + block(size, depth, together)
              + "}";
      default ->
          fill("for (unsigned J = # & 7; J < 11; J += 2) {\n".replace("J", counter))
              + block(1, depth, false)
              + fill(pick("if (?) break;", "if (?) continue;", "v += in[" + counter + " + t];"))
              + block(size, depth, false)
              + "}";
    };
  }

  private String meeting() {
    if (!wholeWarps || random.nextBoolean()) {
      return fill(
          pick(
              "tile[t] = #; __syncthreads(); W = tile[(t + n) % threads]; __syncthreads();",
              "tile[t] = #; __syncthreads(); if (t >= n) W += tile[t - n]; __syncthreads();",
              "tile[t] = #; __syncthreads(); W += tile[threadIdx.y]; __syncthreads();",
              "W += __syncthreads_count(?);"));
    }
    return fill(
        pick(
            "W = __shfl_down_sync(~0u, #, 3);",
            "W += __shfl_up_sync(~0u, #, n, 16);",
            "f += __shfl_xor_sync(~0u, f, 5);",
            "W = __shfl_sync(~0u, #, n);",
            "w += __shfl_sync(~0u, w, #);",
            "W ^= __shfl_xor_sync(0xffu << (t & 24), #, 2, 8);",
            "W += __ballot_sync(~0u, ?);",
            "if (__any_sync(~0u, ?)) W += __match_any_sync(~0u, # & 3);",
            "if (t < 32) W += __reduce_max_sync(~0u, (int)(#));"));
  }

  /** W is a variable, # a number, @ an index and ? a condition. */
  private String fill(String template) {
    StringBuilder text = new StringBuilder();
    for (char character : template.replace("?  ?", "?\0").toCharArray()) {
      text.append(
          switch (character) {
            case 'W' -> WORDS.get(random.nextInt(WORDS.size()));
            case '#' -> number(2);
            case '@' -> pick("i", "t", "threadIdx.y", "i / 2", "(a & 63)", "threadIdx.x * 3");
            case '?' -> condition();
            case '\0' -> " ?";
            default -> String.valueOf(character);
          });
    }
    return text.toString();
  }

  private String number(int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return fill(
          pick(
              "W",
              "W",
              "W",
              "t",
              "i",
              "n",
              "threadIdx.x",
              "threadIdx.y",
              "threadIdx.z",
              "(t >> 5)",
              "(t & 15)",
              "blockIdx.x",
              "in[@]",
              "(unsigned)((const short *)in)[@]",
              "(unsigned)((const signed char *)in)[@]",
              "own[t & 3]",
              "7u",
              "0x7ffffff0u"));
    }
    return pick(
            "(%s + %s)",
            "(%s - %s)",
            "(%s * %s)",
            "(%s ^ %s)",
            "(%s | %s)",
            "(%s << (%s & 31))",
            "(%s * 4 + %s)",
            "(%s / (%s | 1))",
            "(%s %% 13 + %s / 8)",
            "(unsigned)((int)%s >> (%s & 7))",
            "(unsigned)min((int)%s, (int)%s)",
            "(__popc(%s) + (unsigned char)%s)")
        .formatted(number(depth - 1), number(depth - 1));
  }

  private String condition() {
    return pick(
            "(%s < %s)",
            "((int)%s >= (int)%s)",
            "((%s ^ %s) & 2)",
            "(t < 32)",
            "(threadIdx.y > 1)",
            "(t %% 3 == 0 || f > d)")
        .formatted(number(1), number(1));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
