<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN"
    "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<!-- What no annotation can register. -->
<filesystem>
  <folder name="Editors">
    <folder name="text">
      <folder name="x-cuda">
        <folder name="ToolTips">
          <file name="org-cudabeans-debugger-views-ValueTip.instance"/>
        </folder>
      </folder>
      <folder name="x-cudabeans-cpp">
        <folder name="ToolTips">
          <file name="org-cudabeans-debugger-views-ValueTip.instance"/>
        </folder>
      </folder>
    </folder>
  </folder>
</filesystem>
