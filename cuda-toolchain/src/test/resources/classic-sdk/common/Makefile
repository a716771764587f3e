CCFILES := src/cutil.cpp
SRCDIR := src/
ROOTDIR := .
STATIC_LIB := libcutil.a
include common.mk
