<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cudabeans</groupId>
    <artifactId>cudabeans-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cuda-emulator</artifactId>
  <packaging>nbm</packaging>

  <name>CUDA Emulator</name>
  <description>Runs CUDA programs on the CPU: a PTX compiler and the CUDA runtime that it feeds.</description>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/native</directory>
        <targetPath>org/cudabeans/emulator/native</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <!-- A digest of the sources is part of the key of every cached kernel. -->
            <id>build-stamp</id>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <checksum algorithm="SHA-256" totalproperty="stamp" forceoverwrite="true"
                          todir="${project.build.directory}/checksums">
                  <fileset dir="${project.basedir}/src/main"/>
                </checksum>
                <echo message="${stamp}"
                      file="${project.build.outputDirectory}/org/cudabeans/emulator/build-stamp.txt"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Some tests use folders with accents in their names. -->
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- Linking concatenations at run time would slow the compiler JVM's start. -->
              <compilerArgs combine.children="append">
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <moduleType>autoload</moduleType>
          <publicPackages>
            <publicPackage>org.cudabeans.emulator</publicPackage>
          </publicPackages>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
