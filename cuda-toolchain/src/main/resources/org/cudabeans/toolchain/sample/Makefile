# A sample of NVIDIA's classic SDK. sdk/ holds the parts of the SDK that it uses, and sdk/bridge
# what today's toolkits no longer have. common.mk lists the switches.

EXECUTABLE := @EXECUTABLE@

CUFILES := @CUFILES@
CCFILES := @CCFILES@
CFILES  := @CFILES@

NVCCFLAGS := -DUNIX -Iinc -Isdk/inc -Isdk/shared -Isdk/bridge -include classic_runtime.h
LDLIBS    := @LDLIBS@

include common.mk
