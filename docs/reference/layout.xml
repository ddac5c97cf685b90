<!-- Each page starts with its whole description, because that holds the rules for all its calls. -->
<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" title="Overview"/>
    <tab type="filelist" title="Headers" intro="Each header is in the folder flickbook/."/>
    <tab type="classlist" title="Structs" intro="These are all the public structs."/>
    <tab type="globals" title="Index" intro="Each name links to its description."/>
  </navindex>
  <file>
    <detaileddescription title="Description"/>
    <memberdecl>
      <classes title="Structs"/>
      <typedefs/>
      <enums/>
      <defines/>
      <functions/>
    </memberdecl>
    <memberdef>
      <typedefs/>
      <enums/>
      <defines/>
      <functions/>
    </memberdef>
  </file>
  <class>
    <detaileddescription title="Description"/>
    <memberdecl>
      <publicattributes title="Fields"/>
    </memberdecl>
    <memberdef>
      <variables/>
    </memberdef>
    <usedfiles/>
  </class>
</doxygenlayout>
