<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//NetBeans//DTD Module Status 1.0//EN"
                        "http://www.netbeans.org/dtds/module-status-1_0.dtd">
<module name="com.google.gson">
    <param name="autoload">true</param>
    <param name="eager">false</param>
    <param name="jar">modules/com-google-gson.jar</param>
    <param name="reloadable">false</param>
</module>
