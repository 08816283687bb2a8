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

  <artifactId>hcm-tenants</artifactId>
  <description>Simulated Workday and SuccessFactors tenants. They share no code with the connectors.</description>

  <properties>
    <module.name>io.hcmconnect.tenants</module.name>
    <!-- It shares no code with the SPI, so it cannot carry marks. These packages are what tests use. -->
    <javadoc.marker>^package io.hcmconnect.tenants.(company|server|workday|successfactors|successfactors.events);</javadoc.marker>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-samples</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.olingo</groupId>
      <artifactId>olingo-odata2-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.olingo</groupId>
      <artifactId>olingo-odata2-api</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
