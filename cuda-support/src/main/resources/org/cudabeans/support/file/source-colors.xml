<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE fontscolors PUBLIC "-//NetBeans//DTD Editor Fonts and Colors settings 1.1//EN"
    "http://www.netbeans.org/dtds/EditorFontsColors-1_1.dtd">
<!-- Each borrows a colour that every profile defines, so it suits light and dark ones alike. -->
<fontscolors>
  <fontcolor name="keyword" default="keyword"/>
  <fontcolor name="number" default="number"/>
  <fontcolor name="comment" default="comment"/>
  <fontcolor name="string" default="string"/>
  <fontcolor name="char" default="char"/>
  <fontcolor name="escape" default="char">
    <font style="bold"/>
  </fontcolor>
  <fontcolor name="directive" default="keyword">
    <font style="italic"/>
  </fontcolor>
  <fontcolor name="launch" default="field">
    <font style="bold"/>
  </fontcolor>
  <fontcolor name="qualifier" default="field">
    <font style="bold"/>
  </fontcolor>
  <fontcolor name="intrinsic" default="field">
    <font style="italic"/>
  </fontcolor>
  <fontcolor name="builtin" default="field"/>
</fontscolors>
