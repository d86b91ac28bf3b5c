<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>vramscope.desktop</id>
  <name>VRAMscope</name>
  <summary>Test a graphics card's memory</summary>
  <summary xml:lang="ru">Проверка памяти видеокарты</summary>
  <summary xml:lang="zh-CN">测试显卡的显存</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>GPL-3.0-or-later AND MIT</project_license>
  <description>
    <p>VRAMscope tests a graphics card's memory at the speed of the bus, then its link, cache and core. It answers in
      one plain sentence, with one thing to do, and never changes a card's settings.</p>
  </description>
  <launchable type="desktop-id">vramscope.desktop</launchable>
  <provides>
    <binary>vramscope</binary>
    <binary>vramscope-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
