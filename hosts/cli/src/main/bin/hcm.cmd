@echo off
rem Runs the hcm that this file belongs to. JAVA_HOME chooses the Java, and HCM_OPTS holds JVM options.
setlocal DisableDelayedExpansion
set "HCM_JAVA=java"
if defined JAVA_HOME set "HCM_JAVA=%JAVA_HOME:"=%\bin\java"
"%HCM_JAVA%" "@%~dp0jvm.options" %HCM_OPTS% -jar "%~dp0..\hcm.jar" %*
exit /b %ERRORLEVEL%
