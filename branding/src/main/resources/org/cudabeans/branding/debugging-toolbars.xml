<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE Configuration PUBLIC "-//NetBeans IDE//DTD toolbar//EN"
    "http://www.netbeans.org/dtds/toolbar.dtd">
<Configuration>
  <Row>
    <Toolbar name="File"/>
    <Toolbar name="Clipboard" visible="false"/>
    <Toolbar name="UndoRedo"/>
    <Toolbar name="Build"/>
    <Toolbar name="Debug"/>
    <Toolbar name="Memory" visible="false"/>
  </Row>
</Configuration>
