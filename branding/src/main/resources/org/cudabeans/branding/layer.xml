<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN"
    "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<!-- A weight makes an entry win over the one of the same name in NetBeans' own layers. -->
<filesystem>
  <folder name="Dashboard">
    <folder name="Main">
      <file name="org-cudabeans-branding-WelcomeWidget.instance">
        <attr name="position" intvalue="100"/>
      </file>
      <file name="org-cudabeans-branding-FirstStepsWidget.instance">
        <attr name="position" intvalue="200"/>
      </file>
      <file name="RecentProjects.shadow">
        <attr name="originalFile" stringvalue="Dashboard/Widgets/RecentProjectsWidget.instance"/>
        <attr name="position" intvalue="300"/>
      </file>
    </folder>
  </folder>

  <folder name="Editors">
    <attr name="currentFontColorProfile" methodvalue="org.cudabeans.branding.EditorColors.profile"/>
  </folder>

  <!-- Shortcuts for modules that this IDE leaves out. -->
  <folder name="Keymaps">
    <folder name="NetBeans">
      <file name="DS-8.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="DS-COMMA.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="DS-M.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="DS-PERIOD.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
  </folder>

  <folder name="Menu">
    <folder name="File">
      <file name="org-netbeans-modules-project-ui-CustomizeProject.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="ProjectProperties.shadow">
        <attr name="originalFile"
              stringvalue="Actions/Project/org-cudabeans-support-properties-PropertiesAction.instance"/>
        <attr name="position" intvalue="1300"/>
      </file>
    </folder>

    <!-- Nothing in this IDE answers these. -->
    <folder name="RunProject">
      <file name="org-netbeans-modules-debugger-ui-actions-DebugTestFileAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-EvaluateAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="BuildProject">
      <file name="org-netbeans-modules-project-ui-TestProject.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-project-ui-TestSingle.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="Edit">
      <file name="org-netbeans-modules-editor-MainMenuAction$StartMacroRecordingAction.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-editor-MainMenuAction$StopMacroRecordingAction.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="GoTo">
      <file name="org-netbeans-modules-editor-MainMenuAction$GoToSourceAction.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-editor-MainMenuAction$GoToSuperAction.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="Refactoring">
      <file name="CopyAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="MoveAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="SafeDeleteAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="RefactoringContextAction.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="Source">
      <file name="move-code-element-down.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="move-code-element-up.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-editor-codegen-NbGenerateCodeAction$GlobalAction.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="View">
      <file name="toggle-inline-hints.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <folder name="Window">
      <folder name="Debug">
        <file name="org-netbeans-modules-debugger-ui-actions-ThreadsViewAction.shadow_hidden">
          <attr name="weight" intvalue="100"/>
        </file>
        <file name="org-netbeans-modules-debugger-ui-actions-SourcesViewAction.shadow_hidden">
          <attr name="weight" intvalue="100"/>
        </file>
        <file name="org-netbeans-modules-debugger-ui-actions-DebuggingViewAction.shadow_hidden">
          <attr name="weight" intvalue="100"/>
        </file>
      </folder>
      <file name="Web_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-core-ide-ServicesTabAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>

    <!-- These lead to the Apache NetBeans project, which does not answer for CudaBeans. -->
    <folder name="Help">
      <file name="netbeans-kb.url_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="shortcuts.xml_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-utilities-ReportNBIssueAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-autoupdate-ui-actions-CheckForUpdatesAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
  </folder>

  <folder name="OptionsDialog">
    <folder name="Editor">
      <file name="InlineHints.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="Hints.instance_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
  </folder>

  <folder name="Toolbars">
    <folder name="Debug">
      <file name="org-netbeans-modules-debugger-ui-actions-StepOperationAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
      <file name="org-netbeans-modules-debugger-ui-actions-FixAction.shadow_hidden">
        <attr name="weight" intvalue="100"/>
      </file>
    </folder>
    <file name="Debugging.xml" url="debugging-toolbars.xml">
      <attr name="weight" intvalue="100"/>
    </file>
    <file name="Standard.xml" url="toolbars.xml">
      <attr name="weight" intvalue="100"/>
    </file>
  </folder>

  <folder name="Windows2">
    <!-- These windows would open with the first project, and be empty. -->
    <folder name="Groups">
      <folder name="OpenedProjects">
        <file name="navigatorTC.wstcgrp_hidden">
          <attr name="weight" intvalue="100"/>
        </file>
        <file name="services.wstcgrp_hidden">
          <attr name="weight" intvalue="100"/>
        </file>
      </folder>
    </folder>
    <folder name="Modes">
      <folder name="explorer">
        <file name="projectTabLogical_tc.wstcref" url="projects.wstcref">
          <attr name="weight" intvalue="100"/>
        </file>
      </folder>
      <folder name="output">
        <file name="output.wstcref" url="output.wstcref">
          <attr name="weight" intvalue="100"/>
        </file>
      </folder>
    </folder>
  </folder>
</filesystem>
