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

  <artifactId>hcm-demo</artifactId>
  <description>The demo: simulated tenants and endpoints to try things out on.</description>

  <properties>
    <module.name>io.hcmconnect.demo</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-spi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpg-jdk18on</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-flows</artifactId>
    </dependency>
    <dependency>
      <groupId>io.hcmconnect</groupId>
      <artifactId>hcm-tenants</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.sshd</groupId>
      <artifactId>sshd-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.sshd</groupId>
      <artifactId>sshd-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.sshd</groupId>
      <artifactId>sshd-sftp</artifactId>
    </dependency>
  </dependencies>
</project>
