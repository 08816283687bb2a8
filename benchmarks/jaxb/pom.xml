<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hcmconnect</groupId>
    <artifactId>hcm-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hcm-benchmarks-jaxb</artifactId>
  <description>The classes that a JAXB client of Workday generates. Nothing here is written by hand, or linted.</description>

  <properties>
    <module.name>io.hcmconnect.benchmarks.jaxb</module.name>
    <checkstyle.skip>true</checkstyle.skip>
    <mdep.analyze.skip>true</mdep.analyze.skip>
    <spotless.skip>true</spotless.skip>
    <!-- They derive from Workday's schema, which is not ours to publish. -->
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.glassfish.jaxb</groupId>
      <artifactId>jaxb-runtime</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jvnet.jaxb</groupId>
        <artifactId>jaxb-maven-plugin</artifactId>
        <version>4.0.8</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
            <configuration>
              <schemaLanguage>WSDL</schemaLanguage>
              <schemaDirectory>${project.basedir}/../../../shared/samples/workday/schema</schemaDirectory>
              <schemaIncludes>
                <include>Human_Resources_v31.2.wsdl</include>
              </schemaIncludes>
              <generatePackage>com.workday.bsvc</generatePackage>
              <episode>false</episode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The lint profile configures the default execution, so another takes its place. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>generated</id>
            <goals>
              <goal>compile</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
