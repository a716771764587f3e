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

  <!-- NetBeans leaves these to its Java debugger. With the same names, each appears once. -->
  <folder name="Menu">
    <folder name="RunProject">
      <file name="org-netbeans-modules-debugger-ui-actions-KillAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-KillAction.instance"/>
        <attr name="position" intvalue="700"/>
      </file>
      <file name="Separator11.instance">
        <attr name="instanceClass" stringvalue="javax.swing.JSeparator"/>
        <attr name="position" intvalue="800"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-PauseAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-PauseAction.instance"/>
        <attr name="position" intvalue="900"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-ContinueAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-ContinueAction.instance"/>
        <attr name="position" intvalue="1000"/>
      </file>
      <file name="Separator2.instance">
        <attr name="instanceClass" stringvalue="javax.swing.JSeparator"/>
        <attr name="position" intvalue="1100"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-StepOverAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-StepOverAction.instance"/>
        <attr name="position" intvalue="1200"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-StepIntoAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-StepIntoAction.instance"/>
        <attr name="position" intvalue="1400"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-StepOutAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-StepOutAction.instance"/>
        <attr name="position" intvalue="1500"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-RunToCursorAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-RunToCursorAction.instance"/>
        <attr name="position" intvalue="1600"/>
      </file>
      <file name="Separator6.instance">
        <attr name="instanceClass" stringvalue="javax.swing.JSeparator"/>
        <attr name="position" intvalue="2200"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-ToggleBreakpointAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-ToggleBreakpointAction.instance"/>
        <attr name="position" intvalue="2300"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-AddBreakpointAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-AddBreakpointAction.instance"/>
        <attr name="position" intvalue="2400"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-AddWatchAction.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Debug/org-netbeans-modules-debugger-ui-actions-AddWatchAction.instance"/>
        <attr name="position" intvalue="2500"/>
      </file>
    </folder>
  </folder>
</filesystem>
