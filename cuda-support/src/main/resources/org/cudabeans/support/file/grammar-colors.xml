<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE fontscolors PUBLIC "-//NetBeans//DTD Editor Fonts and Colors settings 1.1//EN"
    "http://www.netbeans.org/dtds/EditorFontsColors-1_1.dtd">
<!-- Each borrows a colour that every profile defines, so it suits light and dark ones alike. -->
<fontscolors>
  <fontcolor name="keyword.cudabeans.directive" default="keyword">
    <font style="italic"/>
  </fontcolor>
  <fontcolor name="variable.cudabeans.builtin" default="field"/>
</fontscolors>
