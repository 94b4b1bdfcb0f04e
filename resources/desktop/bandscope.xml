<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bandscope-project">
    <comment>Bandscope project</comment>
    <sub-class-of type="application/json"/>
    <icon name="bandscope"/>
    <glob pattern="*.bandscope"/>
  </mime-type>
  <!-- Radiance pictures and others end in .hdr too, and linkers write .map files: the content decides. -->
  <mime-type type="application/x-envi-header">
    <comment>ENVI cube header</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.hdr"/>
    <magic priority="60">
      <match type="string" offset="0" value="ENVI\n"/>
      <match type="string" offset="0" value="ENVI\r"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-omnic-map">
    <comment>Thermo OMNIC map</comment>
    <magic priority="60">
      <match type="string" offset="0" value="Spectral Exte File"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-agilent-fpa">
    <comment>Agilent FPA mosaic</comment>
    <glob pattern="*.dmt"/>
    <glob pattern="*.dms"/>
  </mime-type>
  <mime-type type="application/x-renishaw-wdf">
    <comment>Renishaw Raman measurement</comment>
    <glob pattern="*.wdf"/>
    <magic priority="60">
      <match type="string" offset="0" value="WDF1"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-numpy-array">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
    <magic priority="60">
      <match type="string" offset="0" value="\223NUMPY"/>
    </magic>
  </mime-type>
</mime-info>
