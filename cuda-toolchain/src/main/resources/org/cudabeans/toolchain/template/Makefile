# make            builds for the GPU        make run      builds and runs
# make emu=1      builds for the CPU        make clean    removes what was built
# common.mk lists the other switches.

EXECUTABLE := @EXECUTABLE@

# A * also finds new files and those in subfolders.
CUFILES := *.cu
CCFILES := *.cpp *.cc *.cxx
CFILES  := *.c

NVCCFLAGS := -Xcompiler -Wall
LDLIBS    :=

include common.mk
