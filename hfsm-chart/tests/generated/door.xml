<state id="Door">
  <state id="ShutTight"><transition event="handle.turn" cond="!isLocked" target="1"/></state>
  <state id="1"><transition event='say "*/ `hi`' target="Geöffnet"/></state>
  <state id="Geöffnet"/>
</state>
