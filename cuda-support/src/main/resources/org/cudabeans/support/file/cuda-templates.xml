<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE codetemplates PUBLIC "-//NetBeans//DTD Editor Code Templates settings 1.0//EN"
    "http://www.netbeans.org/dtds/EditorCodeTemplates-1_0.dtd">
<codetemplates>
  <codetemplate abbreviation="kern" xml:space="preserve">
    <code><![CDATA[${no-format}__global__ void ${name default="kernel"}(${parameters default="float *data"}, int ${n default="n"}) {
    int ${i default="i"} = blockIdx.x * blockDim.x + threadIdx.x;
    if (${i} < ${n}) {
        ${cursor}
    }
}]]></code>
    <description>A kernel with one thread for each element</description>
  </codetemplate>
  <codetemplate abbreviation="forg" xml:space="preserve">
    <code><![CDATA[${no-format}for (int ${i default="i"} = blockIdx.x * blockDim.x + threadIdx.x; ${i} < ${n default="n"}; ${i} += gridDim.x * blockDim.x) {
    ${selection}${cursor}
}]]></code>
    <description>A grid-stride loop</description>
  </codetemplate>
  <codetemplate abbreviation="chk" xml:space="preserve">
    <code><![CDATA[${no-format}if (cudaError_t error = ${call default="cudaDeviceSynchronize()"}) {
    fprintf(stderr, "%s:%d: error: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));
    exit(EXIT_FAILURE);
}${cursor}]]></code>
    <description>A checked call of the CUDA runtime</description>
  </codetemplate>
  <codetemplate abbreviation="launch" xml:space="preserve">
    <code><![CDATA[${no-format}${name default="kernel"}<<<(${n default="n"} + ${threads default="256"} - 1) / ${threads}, ${threads}>>>(${arguments default="data"}, ${n});${cursor}]]></code>
    <description>A launch with a thread for each element</description>
  </codetemplate>
</codetemplates>
