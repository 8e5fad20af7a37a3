<?xml version="1.0" encoding="UTF-8"?>
<!-- A shooter's enemy. Save this file while the example runs: try `50 > health`. -->
<state id="Enemy">
  <state id="Patrol">
    <transition cond="15 > distance" target="Combat"/>
    <transition event="noise" target="Search"/>
    <state id="Walk"/>
    <state id="Search">
      <transition event="all_clear" target="Walk"/>
    </state>
  </state>

  <state id="Combat" initial="Resume">
    <transition cond="25 > health" target="Flee"/>
    <transition cond="distance > 20" target="Search"/>
    <history id="Resume"/>
    <state id="Fire">
      <transition cond="ammo == 0" target="Reload"/>
    </state>
    <state id="Reload">
      <transition cond="ammo > 0" target="Fire"/>
    </state>
  </state>

  <state id="Flee">
    <transition cond="health > 70" target="Patrol"/>
  </state>
</state>
