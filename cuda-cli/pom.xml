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

  <artifactId>cuda-cli</artifactId>
  <packaging>nbm</packaging>

  <name>CUDA Command Line</name>
  <description>Creates, builds and runs CUDA projects from a terminal, as bin/cudabeans-cli.</description>

  <properties>
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.cudabeans</groupId>
      <artifactId>cuda-toolchain</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <configuration>
          <moduleType>autoload</moduleType>
          <nbmResources>
            <nbmResource>
              <directory>src/main/bin</directory>
              <targetPath>bin</targetPath>
            </nbmResource>
          </nbmResources>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- An NBM has a list in place of file modes, which nbm-maven-plugin cannot write. -->
          <execution>
            <id>list-executables</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <zip destfile="${project.build.directory}/${project.build.finalName}.nbm" update="true">
                  <zipfileset file="src/main/nbm/executables.list" prefix="Info"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
