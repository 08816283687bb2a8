<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>dir</format>
    <format>zip</format>
  </formats>
  <baseDirectory>hcm</baseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/connectors</directory>
      <outputDirectory>connectors</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${maven.multiModuleProjectDirectory}/THIRD-PARTY-NOTICES.md</source>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory/>
    </dependencySet>
  </dependencySets>
</assembly>
