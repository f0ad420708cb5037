@echo off
rem Runs the Spirvana command line on Java 25 or newer.
rem   SPIRVANA_JAVA_HOME  the Java to use, in place of JAVA_HOME or the one on the PATH
rem   SPIRVANA_OPTS       more flags for the JVM
setlocal

set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if defined SPIRVANA_JAVA_HOME set "java=%SPIRVANA_JAVA_HOME%\bin\java.exe"
rem A Java before 25 refuses this flag.
"%java%" -XX:-UseCompactObjectHeaders -version >nul 2>&1
if errorlevel 1 (
  echo spirvana: found no Java 25 or newer. Install one, or set SPIRVANA_JAVA_HOME to one 1>&2
  exit /b 2
)

rem The Vector API costs start-up time and a warning, so commands with little work go without it.
set "vectors=--add-modules=jdk.incubator.vector -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0"
for %%c in ("" help --help -h --version -V completion inspect) do if "%~1"=="%%~c" set "vectors="

"%java%" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow %vectors% %SPIRVANA_OPTS% -cp "%~dp0..\lib\*" dev.spirvana.cli.Main %*
exit /b %errorlevel%
