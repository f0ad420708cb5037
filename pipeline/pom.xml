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

  <artifactId>spirvana-pipeline</artifactId>
  <name>Spirvana pipeline</name>
  <description>Runs SPIR-V shaders on the CPU: invocations, dispatches and draws.</description>

  <properties>
    <module.name>dev.spirvana.pipeline</module.name>
    <!-- Some tests ask for more than the heap holds. -->
    <test.heap.args>-Xmx1g</test.heap.args>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.spirvana</groupId>
      <artifactId>spirvana-jit</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.spirvana</groupId>
      <artifactId>spirvana-glsl</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
