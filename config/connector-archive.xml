<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/archive</directory>
      <outputDirectory/>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${maven.multiModuleProjectDirectory}/THIRD-PARTY-NOTICES.md</source>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <!-- The host brings these two. -->
      <excludes>
        <exclude>io.hcmconnect:hcm-spi</exclude>
        <!-- The workbook reader and its libraries. No connector reads a file of rows. -->
        <exclude>org.dhatim:fastexcel-reader</exclude>
        <exclude>org.apache.commons:commons-compress</exclude>
        <exclude>org.apache.commons:commons-lang3</exclude>
        <exclude>commons-codec:commons-codec</exclude>
        <exclude>commons-io:commons-io</exclude>
        <exclude>org.jspecify:jspecify</exclude>
        <!-- Only hosts and the plain client write workbooks. -->
        <exclude>org.dhatim:fastexcel</exclude>
        <exclude>com.github.rzymek:opczip</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
