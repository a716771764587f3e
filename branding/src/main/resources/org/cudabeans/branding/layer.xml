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

  <!-- These lead to the Apache NetBeans project, which does not answer for CudaBeans. -->
  <folder name="Menu">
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

  <folder name="Toolbars">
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
