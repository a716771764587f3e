# Build rules for a CUDA project, written by CudaBeans. They need GNU make 4.2 and nvcc;
# only emu=1 needs CudaBeans.
#
#   emu=1            run kernels on the CPU
#   dbg=1            debug information for host and device code, no optimisation
#   verbose=1        show the commands
#   keep=1           keep nvcc's intermediate files, such as PTX, under obj/
#   fastmath=1       quicker, less exact device arithmetic
#   maxregisters=N   at most N registers a thread
#
#   NVCC             the path of nvcc
#   HOST_COMPILER    the g++ that nvcc calls
#   NVCC_ARCH        such as "sm_75 sm_86"; by default the GPUs that are present
#   CUDA_INCLUDE     a folder to search for CUDA's headers before nvcc's own
#   CUDA_LIB         the same for CUDA's libraries
#   EXTRA_NVCCFLAGS  flags to add to the Makefile's NVCCFLAGS
#   EXTRA_LDLIBS     libraries to add to the Makefile's LDLIBS
#   OUTPUT_ROOT      where bin/ and obj/ go, with a / at the end
#   ARGS             arguments for "make run"

MAKEFLAGS += --no-builtin-rules -j$(shell nproc)
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all run clean FORCE

space := $() $()
hash := \#
quote = '$(subst ','\'',$1)'
is_on = $(if $(filter-out 0 1,$($1)),$(error $1 must be 0 or 1, not "$($1)"),$(filter 1,$($1)))
silent := $(if $(call is_on,verbose),,@)

ifneq ($(words $(EXECUTABLE)),1)
  $(error EXECUTABLE must be one word, not "$(EXECUTABLE)")
endif
VARIANT := $(if $(call is_on,emu),emu)$(if $(call is_on,dbg),debug,release)
OBJDIR := $(OUTPUT_ROOT)obj/$(VARIANT)
BINDIR := $(OUTPUT_ROOT)bin/linux/$(VARIANT)
TARGET := $(BINDIR)/$(strip $(EXECUTABLE))

clean:
	$(silent)rm -rf $(OBJDIR) $(call quote,$(TARGET))
	@rmdir $(BINDIR) bin/linux bin obj 2>/dev/null || true

ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
ifneq ($(MAKECMDGOALS),clean)

# Sources. In make's lists a ? stands for a space in a file's name.

find_files = find -H . \( -path ./bin -o -path ./obj -o -name '.?*' \) -prune -o ! -type d \
  \( -false $(foreach pattern,$1,-o -ipath $(call quote,./$(pattern))) \)
patterns = $(foreach name,$1,$(if $(findstring *,$(name)),$(name)))
sources = $(sort $(foreach name,$1,$(if $(findstring *,$(name)),,$(name))) \
  $(shell $(call find_files,$(call patterns,$1)) -printf '%P\n' | tr ' ' '?'))

# nvcc pastes paths into shell commands, and make reads some characters as syntax.
unsafe_in_name := ][$$"`\\,$(hash):;%*?=|[:cntrl:]
unsafe_source := $(shell $(call find_files,$(call patterns,$(CUFILES) $(CCFILES) $(CFILES))) \
  -path '*[$(unsafe_in_name)]*' -printf '%P' -quit)
ifneq ($(unsafe_source),)
  $(error Rename "$(unsafe_source)": nvcc and make cannot handle $$ " ` \ , $(hash) : ; % * ? = | [ ] in a name)
endif
unsafe_in_folder := " ` $$( $${ $$[
unsafe_folder := $(strip $(foreach text,$(unsafe_in_folder),$(findstring $(text),$(CURDIR))))
ifneq ($(unsafe_folder),)
  $(error Move the project: nvcc cannot handle the $(unsafe_folder) in "$(CURDIR)")
endif

cu_sources := $(call sources,$(CUFILES))
cc_sources := $(call sources,$(CCFILES))
c_sources := $(call sources,$(CFILES))
object = $(OBJDIR)/$(subst ../,__/,$(subst ?,~,$1)).o
OBJECTS := $(foreach source,$(cu_sources) $(cc_sources) $(c_sources),$(call object,$(source)))
ifeq ($(OBJECTS),)
  $(error No source file matches CUFILES, CCFILES or CFILES in the Makefile)
endif

# Tools

bridge := $(or $(XDG_CONFIG_HOME),$(HOME)/.config)/cudabeans/make-bridge
have_bridge = $(shell test -f $(call quote,$(bridge)) && echo yes)
ask_cudabeans = $(shell sh $(call quote,$(bridge)) $1 $(call quote,$(NVCC)))
find_program = $(shell for p in $1; do command -v "$$p" && break; done)

ifeq ($(call is_on,emu),1)
  ifndef EMU_NVCC
    ifeq ($(have_bridge),)
      $(error emu=1 needs CudaBeans: install it, then build this project with it once)
    endif
    EMU_NVCC := $(or $(call ask_cudabeans,emu),$(error The emulator is not ready))
  endif
  nvcc := $(call quote,$(EMU_NVCC))
else
  ifndef NVCC
    NVCC := $(or $(call find_program,nvcc "$$CUDA_HOME/bin/nvcc" "$$CUDA_PATH/bin/nvcc" \
      /usr/local/cuda/bin/nvcc),$(if $(have_bridge),$(call ask_cudabeans,gpu)))
  endif
  ifeq ($(NVCC),)
    $(error No nvcc was found: install the CUDA Toolkit, or set NVCC to its path)
  endif
  HOST_COMPILER ?= g++
  ifeq ($(call find_program,$(call quote,$(HOST_COMPILER))),)
    $(error No $(HOST_COMPILER) was found, and nvcc needs it: install g++, or set HOST_COMPILER)
  endif
  # Called through a link, nvcc would look for its parts beside the link.
  behind_link := $(shell test -L $(call quote,$(NVCC)) && readlink -f $(call quote,$(NVCC)) | grep '/nvcc$$')
  nvcc := $(call quote,$(or $(behind_link),$(NVCC))) -ccbin $(call quote,$(HOST_COMPILER))

  # Without a GPU that nvcc knows, its default applies, whose PTX runs on any newer GPU.
  ifeq ($(origin GPU_ARCH),undefined)
    present := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d .)
    GPU_ARCH := $(if $(present),$(patsubst compute_%,sm_%,$(filter \
      $(addprefix compute_,$(present)),$(shell $(nvcc) --list-gpu-arch))))
  endif
  ifeq ($(filter -arch% -gencode% --gpu-architecture% --generate-code%,$(NVCCFLAGS) $(EXTRA_NVCCFLAGS)),)
    NVCC_ARCH ?= $(GPU_ARCH)
  endif
endif

# Flags

gencode = -gencode=arch=$(subst sm_,compute_,$1),code=$1
arch_flags = $(if $(filter sm_% compute_%,$1),\
  $(foreach code,$(sort $1 $(subst sm_,compute_,$1)),$(call gencode,$(code))),-arch=$1)

common_flags := $(foreach arch,$(NVCC_ARCH),$(call arch_flags,$(arch)))
common_flags += $(if $(call is_on,dbg),-g -G,$(if $(filter -O% -G,$(NVCCFLAGS) $(EXTRA_NVCCFLAGS)),,-O2 -lineinfo -Xcompiler=-g1))
common_flags += $(if $(call is_on,fastmath),--use_fast_math)
common_flags += $(if $(maxregisters),-maxrregcount=$(call quote,$(maxregisters)))
common_flags += $(NVCCFLAGS) $(EXTRA_NVCCFLAGS)

compile := $(nvcc) -I. $(if $(CUDA_INCLUDE),-I$(call quote,$(CUDA_INCLUDE))) $(common_flags)
link := $(nvcc) $(common_flags) -o $(call quote,$(TARGET)) \
  $(foreach object,$(OBJECTS),$(call quote,$(object))) \
  $(if $(CUDA_LIB),-L$(call quote,$(CUDA_LIB))) $(LDLIBS) $(EXTRA_LDLIBS)
compile_settings := $(compile) keep=$(call is_on,keep) $(NVCC_PREPEND_FLAGS) $(NVCC_APPEND_FLAGS)

# Rules

all: $(TARGET)
	@:

run: $(TARGET)
	$(silent)$(call quote,$(TARGET)) $(ARGS)

# Keeps the variable $2 in the file $1, so that what depends on it is rebuilt when it changes.
define remember
ifneq ($$(strip $$($2)),$$(strip $$(file <$(OBJDIR)/$1)))
$(OBJDIR)/$1: FORCE
endif
$(OBJDIR)/$1:
	@mkdir -p $(OBJDIR) && printf '%s\n' $$(call quote,$$($2)) >$$@
endef
$(eval $(call remember,compile-settings,compile_settings))
$(eval $(call remember,link-command,link))
$(eval $(call remember,executable,TARGET))

$(TARGET): $(OBJECTS) $(OBJDIR)/link-command $(OBJDIR)/executable
	@mkdir -p $(call quote,$(@D)) && printf 'Linking %s\n' $(call quote,$@)
	$(silent)$(link)

define compile_rule
$$(call object,$$(source)): $$(subst ?,\$$(space),$$(source)) $(OBJDIR)/compile-settings
	@mkdir -p $$(call quote,$$(@D)) && printf 'Compiling %s\n' $$(call quote,$$<)
	$(silent)$$(compile) $(if $(call is_on,keep),--keep --keep-dir $$(call quote,$$(@D))) \
	  -x $1 -MMD -MP -c $$(call quote,$$(if $$(filter -%,$$(firstword $$<)),./)$$<) -o $$(call quote,$$@)
endef
$(foreach source,$(cu_sources),$(eval $(call compile_rule,cu)))
$(foreach source,$(cc_sources),$(eval $(call compile_rule,c++)))
$(foreach source,$(c_sources),$(eval $(call compile_rule,c)))

-include $(OBJECTS:.o=.d)

endif
