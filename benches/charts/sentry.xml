<?xml version="1.0" encoding="UTF-8"?>
<!-- The benchmark's chart. src/typed.rs is the same machine; change them together. -->
<state id="Sentry">
  <state id="Duty" initial="Report">
    <transition cond="relieved" target="Walk"/>
    <pseudo id="Report">
      <transition event="bell" cond="tired" target="Excuse"/>
      <transition target="Field"/>
    </pseudo>
    <pseudo id="Excuse">
      <transition cond="excused" target="Leave"/>
    </pseudo>
    <state id="Field">
      <transition event="horn" target="Eat"/>
      <transition event="order" target="Post"/>
      <parallel id="Patrol">
        <transition event="shot" cond="armed" target="Aim"/>
        <transition event="shot" cond="brave" target="Fight"/>
        <state id="Legs">
          <state id="Stand">
            <transition cond="restless" target="March"/>
            <transition cond="brave" target="Run"/>
          </state>
          <state id="March">
            <transition event="bell" cond="cold" target="Run"/>
            <transition event="horn" cond="tired" target="Stand"/>
          </state>
          <state id="Run">
            <transition event="rain" cond="relieved" target="Stand"/>
            <transition event="order" cond="brave" target="Wash"/>
          </state>
        </state>
        <state id="Eyes">
          <transition event="rain" target="Post"/>
          <state id="Ahead">
            <transition event="dawn" cond="restless" target="Behind"/>
            <transition event="order" cond="restless" target="Aside"/>
          </state>
          <state id="Aside">
            <transition event="bell" cond="restless" target="Ahead"/>
            <transition event="horn" cond="wary" target="Behind"/>
          </state>
          <state id="Behind">
            <transition cond="excused" target="Ahead"/>
            <transition cond="hungry" target="Aside"/>
          </state>
        </state>
        <state id="Hands">
          <transition event="bell" target="Walk"/>
          <state id="Empty">
            <transition cond="calm" target="Torch"/>
            <transition event="horn" cond="brave" target="Spear"/>
          </state>
          <state id="Torch">
            <transition cond="brave" target="Spear"/>
            <transition cond="restless" target="Empty"/>
          </state>
          <state id="Spear">
            <transition event="order" cond="armed" target="Torch"/>
            <transition cond="tired" target="Empty"/>
          </state>
        </state>
      </parallel>
      <state id="Fight">
        <transition cond="armed" target="Aim"/>
        <transition cond="calm" target="Patrol"/>
        <transition cond="wary" target="Parry"/>
        <transition cond="hungry" target="Strike"/>
        <state id="Aim"/>
        <state id="Strike"/>
        <state id="Parry"/>
      </state>
    </state>
    <state id="Post">
      <transition event="dawn" target="Duty"/>
    </state>
  </state>
  <state id="Leave">
    <transition event="order" target="Sleep"/>
    <state id="Walk">
      <transition cond="brave" target="Wash"/>
      <transition cond="restless" target="Duty"/>
    </state>
    <state id="Eat">
      <transition cond="bored" target="Walk"/>
      <transition cond="brave" target="Drink"/>
    </state>
    <state id="Drink">
      <transition cond="calm" target="Eat"/>
      <transition cond="bored" target="Wash"/>
    </state>
    <state id="Wash">
      <transition cond="calm" target="Walk"/>
    </state>
    <state id="Sleep">
      <transition event="dawn" target="Leave"/>
    </state>
  </state>
</state>
