<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE editor-preferences PUBLIC "-//NetBeans//DTD Editor Preferences 1.0//EN"
    "http://www.netbeans.org/dtds/EditorPreferences-1_0.dtd">
<!-- The width of the templates' lines. -->
<editor-preferences>
  <entry name="text-limit-width" value="100" javaType="java.lang.Integer"/>
</editor-preferences>
