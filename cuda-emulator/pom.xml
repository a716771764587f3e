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

  <properties>
    <!-- Part of the key of every cached kernel. -->
    <emulator.build.time>${maven.build.timestamp}</emulator.build.time>
  </properties>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <excludes>
          <exclude>**/build-stamp.txt</exclude>
        </excludes>
      </resource>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
        <includes>
          <include>**/build-stamp.txt</include>
        </includes>
      </resource>
      <resource>
        <directory>src/main/native</directory>
        <targetPath>org/cudabeans/emulator/native</targetPath>
      </resource>
    </resources>
    <plugins>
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
