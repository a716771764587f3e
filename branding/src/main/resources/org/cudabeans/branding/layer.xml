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

  <folder name="Toolbars">
    <file name="Standard.xml" url="toolbars.xml">
      <attr name="weight" intvalue="100"/>
    </file>
  </folder>

  <folder name="Windows2">
    <folder name="Modes">
      <file name="explorer.wsmode" url="explorer.wsmode">
        <attr name="weight" intvalue="100"/>
      </file>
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
