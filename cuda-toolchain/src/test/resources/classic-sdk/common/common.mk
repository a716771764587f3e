# Rules in the shape of the classic SDK's: a dead architecture, -deviceemu, a link by g++.
CUDA_INSTALL_PATH ?= /usr/local/cuda
ROOTDIR ?= ..
NVCC := $(CUDA_INSTALL_PATH)/bin/nvcc
INCLUDES += -I$(CUDA_INSTALL_PATH)/include -I$(ROOTDIR)/../common/inc
MODE := $(if $(filter 1,$(emu)),emu)release
OBJECTS := $(patsubst %,obj/$(MODE)/%.o,$(notdir $(CUFILES) $(CCFILES)))

ifdef STATIC_LIB
../lib/$(STATIC_LIB): $(OBJECTS)
	mkdir -p $(@D) && ar rc $@ $^
else
../../bin/linux/$(MODE)/$(EXECUTABLE): $(OBJECTS)
	mkdir -p $(@D)
	g++ -o $@ $^ -L$(CUDA_INSTALL_PATH)/lib -L../../lib -lcudart$(if $(filter 1,$(emu)),emu) -lcutil
endif

obj/$(MODE)/%.cu.o: %.cu
	mkdir -p $(@D)
	$(NVCC) -gencode=arch=compute_10,code=\"sm_10,compute_10\" $(if $(filter 1,$(emu)),-deviceemu) $(INCLUDES) -o $@ -c $<

obj/$(MODE)/%.cpp.o: $(SRCDIR)%.cpp
	mkdir -p $(@D)
	g++ $(INCLUDES) -o $@ -c $<

clean:
	rm -f *~
