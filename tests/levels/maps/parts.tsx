<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="parts" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="parts.png" width="64" height="16"/>
 <tile id="0" type="brick">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="ramp">
  <properties>
   <property name="collides" type="bool" value="true"/>
   <property name="height" type="float" value="4.5"/>
  </properties>
  <objectgroup>
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,0 16,-16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="collides" type="bool" value="false"/>
  </properties>
 </tile>
</tileset>
