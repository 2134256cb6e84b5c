<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="256" tileheight="288" tilecount="2" columns="0">
 <tile id="0">
  <image source="tree.png" width="192" height="288"/>
 </tile>
 <tile id="1">
  <image source="den.png" width="256" height="192"/>
 </tile>
</tileset>
