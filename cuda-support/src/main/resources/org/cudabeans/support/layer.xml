<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN"
    "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<!-- What no annotation can register. -->
<filesystem>
  <folder name="Editors">
    <folder name="text">
      <folder name="textmate">
        <folder name="FontsColors">
          <folder name="NetBeans">
            <folder name="Defaults">
              <file name="org-cudabeans-colors.xml" url="file/colors.xml">
                <attr name="SystemFileSystem.localizingBundle" stringvalue="org.cudabeans.support.Bundle"/>
              </file>
            </folder>
          </folder>
        </folder>
      </folder>
      <folder name="x-cuda">
        <folder name="Preferences">
          <folder name="Defaults">
            <file name="org-cudabeans-preferences.xml" url="file/source-preferences.xml"/>
          </folder>
        </folder>
      </folder>
      <folder name="x-cudabeans-cpp">
        <folder name="Preferences">
          <folder name="Defaults">
            <file name="org-cudabeans-preferences.xml" url="file/source-preferences.xml"/>
          </folder>
        </folder>
      </folder>
      <folder name="x-cudabeans-make">
        <folder name="Preferences">
          <folder name="Defaults">
            <file name="org-cudabeans-preferences.xml" url="file/make-preferences.xml"/>
          </folder>
        </folder>
      </folder>
    </folder>
  </folder>

  <folder name="Templates">
    <folder name="CUDA">
      <attr name="position" intvalue="90"/>
    </folder>
    <folder name="Project">
      <folder name="CUDA">
        <attr name="position" intvalue="590"/>
      </folder>
    </folder>
  </folder>
</filesystem>
