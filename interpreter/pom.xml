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

  <artifactId>spirvana-interpreter</artifactId>
  <name>Spirvana interpreter</name>
  <description>SPIR-V readers, reflection, instruction semantics and the reference interpreter.</description>

  <properties>
    <module.name>dev.spirvana.interpreter</module.name>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <!-- The generated enums switch formatting off, to keep several constants on a line. -->
            <toggleOffOn/>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
