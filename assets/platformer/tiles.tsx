<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="64" tileheight="64" tilecount="32" columns="8">
 <image source="tiles.png" width="512" height="256"/>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,64 64,0 64,64"/></object>
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,64 64,32 64,64"/></object>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 64,0 64,64 0,64"/></object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="12,64 20,40 44,40 52,64"/></object>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,44 64,44 64,64 0,64"/></object>
  </objectgroup>
  <animation>
   <frame tileid="16" duration="150"/>
   <frame tileid="17" duration="150"/>
   <frame tileid="18" duration="150"/>
   <frame tileid="19" duration="150"/>
  </animation>
 </tile>
 <tile id="23">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24" type="coin">
  <animation>
   <frame tileid="24" duration="90"/>
   <frame tileid="24" duration="90"/>
   <frame tileid="25" duration="90"/>
   <frame tileid="26" duration="90"/>
   <frame tileid="27" duration="90"/>
   <frame tileid="26" duration="90"/>
   <frame tileid="25" duration="90"/>
  </animation>
 </tile>
</tileset>
