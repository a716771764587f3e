<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE editor-preferences PUBLIC "-//NetBeans//DTD Editor Preferences 1.0//EN"
    "http://www.netbeans.org/dtds/EditorPreferences-1_0.dtd">
<!-- A recipe must start with a real tab. -->
<editor-preferences>
  <entry name="expand-tabs" value="false" javaType="java.lang.Boolean"/>
  <entry name="indent-shift-width" value="8" javaType="java.lang.Integer"/>
  <entry name="spaces-per-tab" value="8" javaType="java.lang.Integer"/>
  <entry name="tab-size" value="8" javaType="java.lang.Integer"/>
</editor-preferences>
