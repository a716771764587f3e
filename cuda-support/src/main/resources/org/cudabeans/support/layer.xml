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
              <file name="org-cudabeans-colors.xml" url="file/grammar-colors.xml">
                <attr name="SystemFileSystem.localizingBundle" stringvalue="org.cudabeans.support.Bundle"/>
              </file>
            </folder>
          </folder>
        </folder>
      </folder>
      <folder name="x-cuda">
        <attr name="displayName" stringvalue="CUDA"/>
        <folder name="FontsColors">
          <folder name="NetBeans">
            <folder name="Defaults">
              <file name="org-cudabeans-colors.xml" url="file/source-colors.xml">
                <attr name="SystemFileSystem.localizingBundle" stringvalue="org.cudabeans.support.Bundle"/>
              </file>
            </folder>
          </folder>
        </folder>
        <folder name="Popup">
          <file name="format">
            <attr name="position" intvalue="335"/>
          </file>
        </folder>
        <folder name="CodeTemplates">
          <folder name="Defaults">
            <file name="org-cudabeans-templates.xml" url="file/cuda-templates.xml"/>
          </folder>
        </folder>
        <folder name="Preferences">
          <folder name="Defaults">
            <file name="org-cudabeans-preferences.xml" url="file/source-preferences.xml"/>
          </folder>
        </folder>
      </folder>
      <folder name="x-cudabeans-cpp">
        <attr name="displayName" stringvalue="C and C++ (CUDA)"/>
        <folder name="FontsColors">
          <folder name="NetBeans">
            <folder name="Defaults">
              <file name="org-cudabeans-colors.xml" url="file/source-colors.xml">
                <attr name="SystemFileSystem.localizingBundle" stringvalue="org.cudabeans.support.Bundle"/>
              </file>
            </folder>
          </folder>
        </folder>
        <folder name="Popup">
          <file name="format">
            <attr name="position" intvalue="335"/>
          </file>
        </folder>
        <folder name="Preferences">
          <folder name="Defaults">
            <file name="org-cudabeans-preferences.xml" url="file/source-preferences.xml"/>
          </folder>
        </folder>
      </folder>
      <folder name="x-cudabeans-make">
        <attr name="displayName" stringvalue="Makefile (CUDA)"/>
        <folder name="Preferences">
          <folder name="Defaults">
            <file name="org-cudabeans-preferences.xml" url="file/make-preferences.xml"/>
          </folder>
        </folder>
      </folder>
    </folder>
  </folder>

  <folder name="OptionsDialog">
    <folder name="PreviewExamples">
      <folder name="text">
        <file name="x-cuda" url="file/sample.txt"/>
        <file name="x-cudabeans-cpp" url="file/sample.txt"/>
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

  <folder name="Windows2">
    <folder name="Modes">
      <file name="cudaListing.wsmode" url="listing/beside-editor.wsmode"/>
    </folder>
  </folder>
</filesystem>
