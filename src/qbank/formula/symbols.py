"""The commands that stand for one symbol, by TeX's spacing class, with their characters.

Each is known to pdflatex with amssymb, to MathJax 2.7 and 3, and to math-core. Where several
commands share a character, the first is the one that a typed character becomes.
"""


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return {"\\" + name: char for name, char in zip(words[::2], words[1::2], strict=True)}


SMALL_GREEK = _table("""
    alpha α  beta β  gamma γ  delta δ  epsilon ϵ  zeta ζ  eta η  theta θ  iota ι  kappa κ
    lambda λ  mu μ  nu ν  xi ξ  pi π  rho ρ  sigma σ  tau τ  upsilon υ  phi ϕ  chi χ  psi ψ
    omega ω  varepsilon ε  vartheta ϑ  varpi ϖ  varrho ϱ  varsigma ς  varphi φ
""")

CAPITAL_GREEK = _table("""
    Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π  Sigma Σ  Upsilon Υ  Phi Φ  Psi Ψ  Omega Ω
""")

ORDINARY = _table("""
    aleph ℵ  imath ı  jmath ȷ  ell ℓ  wp ℘  Re ℜ  Im ℑ  partial ∂  infty ∞  prime ′  emptyset ∅
    nabla ∇  top ⊤  bot ⊥  triangle △  forall ∀  exists ∃  neg ¬  lnot ¬  flat ♭  natural ♮
    sharp ♯  clubsuit ♣  diamondsuit ♢  heartsuit ♡  spadesuit ♠  Vert ‖  vert |  square □
    blacksquare ■  lozenge ◊  blacklozenge ⧫  backprime ‵  bigstar ★  blacktriangledown ▾
    blacktriangle ▴  triangledown ▿  angle ∠  measuredangle ∡  sphericalangle ∢  circledS Ⓢ
    complement ∁  varnothing ∅  nexists ∄  Finv Ⅎ  Game ⅁  mho ℧  eth ð  beth ℶ  gimel ℷ  daleth ℸ
    digamma ϝ  varkappa ϰ  Bbbk 𝕜  hslash ℏ  hbar ℏ  Box ◻  Diamond ◊  checkmark ✓  yen ¥
    circledR Ⓡ  maltese ✠  vdots ⋮  ddots ⋱  cdots ⋯  varGamma Γ  varDelta Δ  varTheta Θ
    varLambda Λ  varXi Ξ  varPi Π  varSigma Σ  varUpsilon Υ  varPhi Φ  varPsi Ψ  varOmega Ω
    ldots …  backslash \\
""")

BINARY = _table("""
    triangleleft ◁  triangleright ▷  bigtriangleup △  bigtriangledown ▽  wedge ∧  vee ∨  land ∧
    lor ∨  cap ∩  cup ∪  ddagger ‡  dagger †  sqcap ⊓  sqcup ⊔  uplus ⊎  amalg ⨿  diamond ⋄
    bullet ∙  wr ≀  div ÷  odot ⊙  oslash ⊘  otimes ⊗  ominus ⊖  oplus ⊕  mp ∓  pm ±  circ ∘
    bigcirc ◯  setminus ∖  cdot ⋅  ast ∗  times ×  star ⋆  boxdot ⊡  boxplus ⊞  boxtimes ⊠
    boxminus ⊟  veebar ⊻  barwedge ⊼  doublebarwedge ⩞  Cup ⋓  Cap ⋒  curlywedge ⋏  curlyvee ⋎
    leftthreetimes ⋋  rightthreetimes ⋌  dotplus ∔  intercal ⊺  circledcirc ⊚  circledast ⊛
    circleddash ⊝  divideontimes ⋇  lessdot ⋖  gtrdot ⋗  ltimes ⋉  rtimes ⋊  lhd ⊲  unlhd ⊴  rhd ⊳
    unrhd ⊵  doublecap ⋒  doublecup ⋓
""")

RELATIONS = _table("""
    propto ∝  sqsubseteq ⊑  sqsupseteq ⊒  parallel ∥  mid ∣  dashv ⊣  vdash ⊢  nearrow ↗
    searrow ↘  nwarrow ↖  swarrow ↙  Leftrightarrow ⇔  Leftarrow ⇐  Rightarrow ⇒  leq ≤  geq ≥
    le ≤  ge ≥  succ ≻  prec ≺  approx ≈  succeq ⪰  preceq ⪯  supset ⊃  subset ⊂  supseteq ⊇
    subseteq ⊆  in ∈  ni ∋  owns ∋  gg ≫  ll ≪  leftrightarrow ↔  leftarrow ←  rightarrow →
    gets ←  to →  sim ∼  simeq ≃  perp ⟂  equiv ≡  asymp ≍  smile ⌣  frown ⌢  leftharpoonup ↼
    leftharpoondown ↽  rightharpoonup ⇀  rightharpoondown ⇁  uparrow ↑  downarrow ↓  updownarrow ↕
    Uparrow ⇑  Downarrow ⇓  Updownarrow ⇕  circlearrowright ↻  circlearrowleft ↺
    rightleftharpoons ⇌  leftrightharpoons ⇋  Vdash ⊩  Vvdash ⊪  vDash ⊨  twoheadrightarrow ↠
    twoheadleftarrow ↞  leftleftarrows ⇇  rightrightarrows ⇉  upuparrows ⇈  downdownarrows ⇊
    upharpoonright ↾  downharpoonright ⇂  upharpoonleft ↿  downharpoonleft ⇃  rightarrowtail ↣
    leftarrowtail ↢  leftrightarrows ⇆  rightleftarrows ⇄  Lsh ↰  Rsh ↱  rightsquigarrow ⇝
    leftrightsquigarrow ↭  looparrowleft ↫  looparrowright ↬  circeq ≗  succsim ≿  gtrsim ≳
    gtrapprox ⪆  multimap ⊸  therefore ∴  because ∵  doteqdot ≑  triangleq ≜  precsim ≾  lesssim ≲
    lessapprox ⪅  eqslantless ⪕  eqslantgtr ⪖  curlyeqprec ⋞  curlyeqsucc ⋟  preccurlyeq ≼  leqq ≦
    leqslant ⩽  lessgtr ≶  risingdotseq ≓  fallingdotseq ≒  succcurlyeq ≽  geqq ≧  geqslant ⩾
    gtrless ≷  sqsubset ⊏  sqsupset ⊐  vartriangleright ⊳  vartriangleleft ⊲  trianglerighteq ⊵
    trianglelefteq ⊴  between ≬  blacktriangleright ▶  blacktriangleleft ◀  vartriangle ▵
    eqcirc ≖  lesseqgtr ⋚  gtreqless ⋛  lesseqqgtr ⪋  gtreqqless ⪌  Rrightarrow ⇛  Lleftarrow ⇚
    Subset ⋐  Supset ⋑  subseteqq ⫅  supseteqq ⫆  bumpeq ≏  Bumpeq ≎  lll ⋘  ggg ⋙  pitchfork ⋔
    backsim ∽  backsimeq ⋍  nleq ≰  ngeq ≱  nless ≮  ngtr ≯  nprec ⊀  nsucc ⊁  lneqq ≨  gneqq ≩
    lneq ⪇  gneq ⪈  npreceq ⋠  nsucceq ⋡  precnsim ⋨  succnsim ⋩  lnsim ⋦  gnsim ⋧  precneqq ⪵
    succneqq ⪶  precnapprox ⪹  succnapprox ⪺  lnapprox ⪉  gnapprox ⪊  nsim ≁  ncong ≇
    subsetneqq ⫋  supsetneqq ⫌  subsetneq ⊊  supsetneq ⊋  nsubseteq ⊈  nsupseteq ⊉  nparallel ∦
    nmid ∤  nvdash ⊬  nVdash ⊮  nvDash ⊭  nVDash ⊯  ntrianglerighteq ⋭  ntrianglelefteq ⋬
    ntriangleleft ⋪  ntriangleright ⋫  nleftarrow ↚  nrightarrow ↛  nLeftarrow ⇍  nRightarrow ⇏
    nLeftrightarrow ⇎  nleftrightarrow ↮  eqsim ≂  approxeq ≊  succapprox ⪸  precapprox ⪷
    curvearrowleft ↶  curvearrowright ↷  backepsilon ϶  ne ≠  neq ≠  notin ∉  cong ≅  doteq ≐
    mapsto ↦  longmapsto ⟼  longrightarrow ⟶  longleftarrow ⟵  longleftrightarrow ⟷
    Longrightarrow ⟹  Longleftarrow ⟸  Longleftrightarrow ⟺  hookrightarrow ↪  hookleftarrow ↩
    models ⊨  bowtie ⋈  dashrightarrow ⇢  dashleftarrow ⇠  leadsto ⇝  Join ⨝  restriction ↾
    Doteq ≑  llless ⋘  gggtr ⋙  iff ⟺  implies ⟹  impliedby ⟸
""")

LARGE = _table("""
    coprod ∐  bigvee ⋁  bigwedge ⋀  biguplus ⨄  bigcap ⋂  bigcup ⋃  prod ∏  sum ∑  bigotimes ⨂
    bigoplus ⨁  bigodot ⨀  bigsqcup ⨆  int ∫  oint ∮  iint ∬  iiint ∭
""")

OPENING = _table("""
    langle ⟨  lbrace {  lceil ⌈  lfloor ⌊  ulcorner ⌜  llcorner ⌞  lvert |  lVert ‖  lbrack [
""")

CLOSING = _table("""
    rangle ⟩  rbrace }  rceil ⌉  rfloor ⌋  urcorner ⌝  lrcorner ⌟  rvert |  rVert ‖  rbrack ]
""")

SYMBOLS = SMALL_GREEK | CAPITAL_GREEK | RELATIONS | BINARY | LARGE | OPENING | CLOSING | ORDINARY
