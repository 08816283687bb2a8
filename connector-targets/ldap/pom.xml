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

  <artifactId>hcm-connector-ldap</artifactId>
  <description>Accounts in Active Directory and OpenLDAP.</description>

  <properties>
    <module.name>io.hcmconnect.ldap</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-wire</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.unboundid</groupId>
      <artifactId>unboundid-ldapsdk</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-contract</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-servers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
