<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE MIME-resolver PUBLIC "-//NetBeans//DTD MIME Resolver 1.1//EN"
    "http://www.netbeans.org/dtds/mime-resolver-1_1.dtd">
<MIME-resolver>
  <file>
    <ext name="c"/>
    <ext name="cc"/>
    <ext name="cpp"/>
    <ext name="cxx"/>
    <ext name="h"/>
    <ext name="hh"/>
    <ext name="hpp"/>
    <ext name="hxx"/>
    <ext name="inl"/>
    <ext name="C"/>
    <ext name="CPP"/>
    <ext name="H"/>
    <resolver mime="text/x-cudabeans-cpp"/>
  </file>
  <file>
    <ext name="mk"/>
    <resolver mime="text/x-cudabeans-make"/>
  </file>
  <file>
    <name name="Makefile" substring="false" ignorecase="true"/>
    <name name="GNUmakefile" substring="false" ignorecase="true"/>
    <resolver mime="text/x-cudabeans-make"/>
  </file>
  <file>
    <ext name="cmake"/>
    <resolver mime="text/x-cudabeans-cmake"/>
  </file>
  <file>
    <name name="CMakeLists.txt" substring="false" ignorecase="true"/>
    <resolver mime="text/x-cudabeans-cmake"/>
  </file>
</MIME-resolver>
