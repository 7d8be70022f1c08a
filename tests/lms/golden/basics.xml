<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="category"><category><text><![CDATA[$course$/top/Lab skills/Bench/Basics]]></text></category></question>
<question type="multichoice">
<name><text><![CDATA[meniscus: Where do you read the level of water in a burette?]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Where do you read the level of water in a burette?</p><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">A wrong answer can cost up to 1/3 points.</div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><p>Water climbs the glass, so \(h_&#123;\text&#123;edge}} &gt; h\).</p><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">Concepts: <a href="https://example.org/wiki/volume">volume</a> · Lecture: 2 · Source: Quiz 1</div></span>]]></text></generalfeedback>
<defaultgrade>1.3333333</defaultgrade><idnumber>meniscus</idnumber>
<single>true</single><shuffleanswers>0</shuffleanswers><answernumbering>ABCD</answernumbering><showstandardinstruction>0</showstandardinstruction>
<answer fraction="50" format="html"><text><![CDATA[<span class="nolink">Halfway up the curve</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="-25" format="html"><text><![CDATA[<span class="nolink">At the top of the curve</span>]]></text><feedback format="html"><text><![CDATA[<span class="nolink">That is the rule for mercury.</span>]]></text></feedback></answer>
<answer fraction="100" format="html"><text><![CDATA[<span class="nolink">At the bottom of the curve</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="0" format="html"><text><![CDATA[<span class="nolink">Anywhere</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<tags><tag><text><![CDATA[volume]]></text></tag><tag><text><![CDATA[week one]]></text></tag><tag><text><![CDATA[lecture:2]]></text></tag><tag><text><![CDATA[difficulty:easy]]></text></tag></tags>
</question>
<question type="multichoice">
<name><text><![CDATA[acids: Which are acids?]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Which are acids?</p><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">Tick all that apply. Wrong ticks take points off, down to 0.</div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>2</defaultgrade><idnumber>acids</idnumber>
<single>false</single><shuffleanswers>1</shuffleanswers><answernumbering>ABCD</answernumbering><showstandardinstruction>0</showstandardinstruction>
<answer fraction="33.33333" format="html"><text><![CDATA[<span class="nolink">Cola</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="33.33333" format="html"><text><![CDATA[<span class="nolink">Vinegar</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="-50" format="html"><text><![CDATA[<span class="nolink">Bleach</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="33.33333" format="html"><text><![CDATA[<span class="nolink">Lemon juice</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="-50" format="html"><text><![CDATA[<span class="nolink">Soap</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="gapselect">
<name><text><![CDATA[safety: Water is poured into acid.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">True or false?</div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">a)</div><div style="flex:1;min-width:0">Water is poured into acid. [[2]]</div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">b)</div><div style="flex:1;min-width:0">Goggles stay on while you tidy up. [[1]]</div></div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">a)</div><div style="flex:1;min-width:0"><b>False.</b> </div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">b)</div><div style="flex:1;min-width:0"><b>True.</b> Splashes happen at the sink.</div></div></span>]]></text></generalfeedback>
<defaultgrade>1.5</defaultgrade><idnumber>safety</idnumber>
<shuffleanswers>0</shuffleanswers>
<selectoption><text><![CDATA[True]]></text><group>1</group></selectoption>
<selectoption><text><![CDATA[False]]></text><group>1</group></selectoption>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="truefalse">
<name><text><![CDATA[boiling: Salt raises the boiling point.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Salt raises the boiling point.</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><p>It lowers the vapour pressure.</p></span>]]></text></generalfeedback>
<defaultgrade>0.25</defaultgrade><idnumber>boiling</idnumber>
<penalty>1</penalty>
<answer fraction="100" format="plain_text"><text><![CDATA[true]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="0" format="plain_text"><text><![CDATA[false]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="numerical">
<name><text><![CDATA[density: Find the density of 7.9 g in 10 mL.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Find the density of 7.9 g in 10 mL.</p><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">Unit: g/mL · Give 2 decimals. Type decimals with a point, as in 12.5, and use no fraction or thousands separator.</div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><p>Answer: 0.79 g/mL (accepted: 0.78 to 0.82)</p></span>]]></text></generalfeedback>
<defaultgrade>1.5</defaultgrade><idnumber>density</idnumber>
<showunits>3</showunits>
<answer fraction="100" format="plain_text"><text><![CDATA[0.79]]></text><feedback format="html"><text><![CDATA[]]></text></feedback><tolerance>0</tolerance></answer>
<answer fraction="100" format="plain_text"><text><![CDATA[0.8]]></text><feedback format="html"><text><![CDATA[]]></text></feedback><tolerance>0.02</tolerance></answer>
<answer fraction="50" format="plain_text"><text><![CDATA[1.27]]></text><feedback format="html"><text><![CDATA[<span class="nolink">This is the reciprocal.</span>]]></text></feedback><tolerance>0.005</tolerance></answer>
<answer fraction="0" format="plain_text"><text><![CDATA[79]]></text><feedback format="html"><text><![CDATA[<span class="nolink">The point has slipped.</span>]]></text></feedback><tolerance>0</tolerance></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="shortanswer">
<name><text><![CDATA[cobalt: Give the symbol of cobalt.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Give the symbol of cobalt.</p><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">Upper and lower case matter.</div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>1</defaultgrade><idnumber>cobalt</idnumber>
<usecase>1</usecase>
<answer fraction="100" format="plain_text"><text><![CDATA[Co]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="25" format="plain_text"><text><![CDATA[CO]]></text><feedback format="html"><text><![CDATA[<span class="nolink">That is carbon monoxide.</span>]]></text></feedback></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="gapselect">
<name><text><![CDATA[titration: The titrant goes in the ____, and the end point is near pH…]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>The titrant goes in the <small class="qbank-label">(1)</small>&nbsp;[[1]], and the end point is near pH <small class="qbank-label">(2)</small>&nbsp;[[3]].</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">(1)</div><div style="flex:1;min-width:0"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✓</div><div style="flex:1;min-width:0">burette</div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✗</div><div style="flex:1;min-width:0">beaker<div>It has no tap.</div></div></div></div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">(2)</div><div style="flex:1;min-width:0"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✓</div><div style="flex:1;min-width:0">\(7\)</div></div></div></div></span>]]></text></generalfeedback>
<defaultgrade>2.5</defaultgrade><idnumber>titration</idnumber>
<shuffleanswers>1</shuffleanswers>
<selectoption><text><![CDATA[burette]]></text><group>1</group></selectoption>
<selectoption><text><![CDATA[beaker]]></text><group>1</group></selectoption>
<selectoption><text><![CDATA[7]]></text><group>2</group></selectoption>
<selectoption><text><![CDATA[≤ 2]]></text><group>2</group></selectoption>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="cloze">
<name><text><![CDATA[gas: At fixed T, p is proportional to ____. This is the law of]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>At fixed \(T\), \(p\) is proportional to <small class="qbank-label">(1)</small>&nbsp;________. This is the law of <small class="qbank-label">(2)</small>&nbsp;{1:SHORTANSWER:=Boyle~=Mariotte~%0%******************************}, from <small class="qbank-label">(3)</small>&nbsp;{2:NUMERICAL:=1662:0~%0%-9.9999999999999e+299:0}.</p><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">(1)</div><div style="flex:1;min-width:0">{1:MULTICHOICE_VS:%0%<span class="nolink">\(V^&amp;\#123;2\}\)</span>~=<span class="nolink">\(\frac&amp;\#123;1\}&amp;\#123;V_&amp;\#123;\text&amp;\#123;gas\}\}\}\)</span>}</div></div><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">Type decimals with a point, as in 12.5, and use no fraction or thousands separator.</div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">(1)</div><div style="flex:1;min-width:0"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✓</div><div style="flex:1;min-width:0">\(\frac&#123;1}&#123;V_&#123;\text&#123;gas}}}\)</div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✗</div><div style="flex:1;min-width:0">\(V^&#123;2}\)<div>Then \(p\) would grow with \(V\).</div></div></div></div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">(2)</div><div style="flex:1;min-width:0"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✓</div><div style="flex:1;min-width:0">Boyle</div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✓</div><div style="flex:1;min-width:0">Mariotte</div></div></div></div><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">(3)</div><div style="flex:1;min-width:0"><div class="qbank-row" style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline"><div style="flex:none;min-width:1.3em">✓</div><div style="flex:1;min-width:0">1662</div></div></div></div></span>]]></text></generalfeedback>
<defaultgrade>4</defaultgrade><idnumber>gas</idnumber>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="matching">
<name><text><![CDATA[glassware: Match each task with its tool.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Match each task with its tool.</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><div>Swirl a solution → <b>Conical flask</b></div><div>Its neck stops splashes.</div></span>]]></text></generalfeedback>
<defaultgrade>2</defaultgrade><idnumber>glassware</idnumber>
<shuffleanswers>1</shuffleanswers>
<subquestion format="html"><text><![CDATA[<span class="nolink">Swirl a solution</span>]]></text><answer><text><![CDATA[Conical flask]]></text></answer></subquestion>
<subquestion format="html"><text><![CDATA[<span class="nolink">Move 25.00 mL</span>]]></text><answer><text><![CDATA[Pipette]]></text></answer></subquestion>
<subquestion format="html"><text><![CDATA[<span class="nolink">Move 10.00 mL</span>]]></text><answer><text><![CDATA[Pipette]]></text></answer></subquestion>
<subquestion format="html"><text><![CDATA[]]></text><answer><text><![CDATA[Crucible]]></text></answer></subquestion>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="ordering">
<name><text><![CDATA[filtering: Order the steps.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Order the steps.</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>2</defaultgrade><idnumber>filtering</idnumber>
<layouttype>VERTICAL</layouttype><selecttype>ALL</selecttype><selectcount>4</selectcount><gradingtype>ABSOLUTE_POSITION</gradingtype><showgrading>SHOW</showgrading><numberingstyle>none</numberingstyle><shownumcorrect>1</shownumcorrect>
<answer fraction="1" format="html"><text><![CDATA[<nolink>Fold the paper</nolink>]]></text></answer>
<answer fraction="2" format="html"><text><![CDATA[<nolink>Wet it</nolink>]]></text></answer>
<answer fraction="3" format="html"><text><![CDATA[<nolink>Pour the mixture</nolink>]]></text></answer>
<answer fraction="4" format="html"><text><![CDATA[<nolink>Dry the residue</nolink>]]></text></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="essay">
<name><text><![CDATA[errors: Why do you repeat a titration?]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Why do you repeat a titration?</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><p>The mean of \(n\) runs varies less.</p></span>]]></text></generalfeedback>
<defaultgrade>3</defaultgrade><idnumber>errors</idnumber>
<responseformat>editor</responseformat><responserequired>1</responserequired><responsefieldlines>10</responsefieldlines><attachments>0</attachments><attachmentsrequired>0</attachmentsrequired>
<graderinfo format="html"><text><![CDATA[<span class="nolink"><ul><li><b>3 points</b>: Names random error</li><li><b>−1 point</b>: Says that bias shrinks</li></ul><p>Accept any word for scatter.</p></span>]]></text></graderinfo><tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="category"><category><text><![CDATA[$course$/top/Lab skills/Bench/Basics/salt (parts)]]></text></category></question>
<question type="description">
<name><text><![CDATA[salt 01: A salt solution]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p><b>A salt solution</b></p><p>You make up a solution in this flask: <img src="@@PLUGINFILE@@/figure-f5fcf4366a8fb2cb.svg" alt="A flask" style="max-width:100%;height:auto;background:#fff;width:20%"></p><table class="table table-bordered w-auto"><thead><tr><th style="text-align:right">Salt</th><th style="text-align:right">Water</th></tr></thead><tbody><tr><td style="text-align:right">5 g</td><td style="text-align:right">250 mL</td></tr></tbody></table></span>]]></text><file name="figure-f5fcf4366a8fb2cb.svg" path="/" encoding="base64">PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHdpZHRoPSI2MCIgaGVpZ2h0PSI2MCI+PHBhdGggZD0iTTI0IDRoMTJ2MjBsMjAgMzJINGwyMC0zMnoiIGZpbGw9Im5vbmUiIHN0cm9rZT0iYmxhY2siLz48L3N2Zz4=</file></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>0</defaultgrade><idnumber>salt</idnumber>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="numerical">
<name><text><![CDATA[salt 02 a): Find its strength in g/L.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p><b>a)</b> Find its strength in g/L.</p><div class="qbank-aside" style="font-size:.85em;opacity:.8;margin:.5em 0">Type decimals with a point, as in 12.5, and use no fraction or thousands separator.</div></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><p>Answer: 20</p></span>]]></text></generalfeedback>
<defaultgrade>0.75</defaultgrade><idnumber>salt:1</idnumber>
<showunits>3</showunits>
<answer fraction="100" format="plain_text"><text><![CDATA[20]]></text><feedback format="html"><text><![CDATA[]]></text></feedback><tolerance>0</tolerance></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="description">
<name><text><![CDATA[salt 03 b): Half of the water boils off.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p><b>b)</b> Half of the water boils off.</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>0</defaultgrade><idnumber>salt:2</idnumber>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="multichoice">
<name><text><![CDATA[salt 04 b(i): How does the result of a) change?]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p><b>b(i)</b> How does the result of a) change?</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>1</defaultgrade><idnumber>salt:2.1</idnumber>
<single>true</single><shuffleanswers>1</shuffleanswers><answernumbering>ABCD</answernumbering><showstandardinstruction>0</showstandardinstruction>
<answer fraction="100" format="html"><text><![CDATA[<span class="nolink">It doubles</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<answer fraction="0" format="html"><text><![CDATA[<span class="nolink">It halves</span>]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="essay">
<name><text><![CDATA[salt 05 b(ii): Say what is conserved.]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p><b>b(ii)</b> Say what is conserved.</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[<span class="nolink"><p>The mass of salt.</p><p>Both answers rest on the volume.</p></span>]]></text></generalfeedback>
<defaultgrade>1</defaultgrade><idnumber>salt:2.2</idnumber>
<responseformat>editor</responseformat><responserequired>1</responserequired><responsefieldlines>10</responsefieldlines><attachments>0</attachments><attachmentsrequired>0</attachmentsrequired>
<graderinfo format="html"><text><![CDATA[]]></text></graderinfo><tags><tag><text><![CDATA[difficulty:medium]]></text></tag></tags>
</question>
<question type="category"><category><text><![CDATA[$course$/top/Lab skills (secret)/Bench/Basics]]></text></category></question>
<question type="shortanswer">
<name><text><![CDATA[final-indicator: Which indicator turns pink in a base?]]></text></name>
<questiontext format="html"><text><![CDATA[<span class="nolink"><p>Which indicator turns pink in a base?</p></span>]]></text></questiontext>
<generalfeedback format="html"><text><![CDATA[]]></text></generalfeedback>
<defaultgrade>1</defaultgrade><idnumber>final-indicator</idnumber>
<usecase>0</usecase>
<answer fraction="100" format="plain_text"><text><![CDATA[phenolphthalein]]></text><feedback format="html"><text><![CDATA[]]></text></feedback></answer>
<tags><tag><text><![CDATA[difficulty:medium]]></text></tag><tag><text><![CDATA[secret]]></text></tag></tags>
</question>
</quiz>
