<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: whoever imports this would also get the parent's versions of JUnit, ASM and the rest. -->
  <groupId>dev.spirvana</groupId>
  <artifactId>spirvana-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Spirvana BOM</name>
  <description>One version for all of Spirvana's artifacts.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-interpreter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-jit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-pipeline</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-glsl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-debugger</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-conformance</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.spirvana</groupId>
        <artifactId>spirvana-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <!-- So that spotless:apply works from the root. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
