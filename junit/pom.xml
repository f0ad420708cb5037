<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.spirvana</groupId>
    <artifactId>spirvana-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spirvana-junit</artifactId>
  <name>Spirvana junit</name>
  <description>JUnit extension, assertions, golden images and coverage for shaders.</description>

  <properties>
    <module.name>dev.spirvana.junit</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.spirvana</groupId>
      <artifactId>spirvana-pipeline</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.spirvana</groupId>
      <artifactId>spirvana-glsl</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
