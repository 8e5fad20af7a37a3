<?xml version="1.0" encoding="UTF-8"?>
<!-- A character controller. Each entry pseudo-state picks the right sub-state at once, so that
     landing while running never shows a frame of standing. -->
<state id="Character" initial="Ground">
  <state id="Ground" initial="Landing">
    <transition event="jump" target="Rising"/>
    <transition cond="!grounded" target="Air"/>

    <pseudo id="Landing">
      <transition cond="crouching and speed > 5" target="Slide"/>
      <transition target="Upright"/>
    </pseudo>

    <state id="Upright" initial="Pace">
      <transition event="crouch" cond="speed > 5" target="Slide"/>
      <transition target="Pace"/>

      <pseudo id="Pace">
        <transition cond="speed > 5" target="Run"/>
        <transition cond="speed > 0" target="Walk"/>
        <transition target="Stand"/>
      </pseudo>
      <state id="Stand"/>
      <state id="Walk"/>
      <state id="Run"/>
    </state>

    <state id="Slide">
      <transition cond="2 > speed" target="Upright"/>
    </state>
  </state>

  <state id="Air" initial="Falling">
    <state id="Rising">
      <transition event="apex" target="Falling"/>
    </state>
    <state id="Falling">
      <transition cond="grounded" target="Ground"/>
    </state>
  </state>
</state>
