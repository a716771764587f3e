EXECUTABLE := template
CUFILES := template.cu
include ../../common/common.mk
