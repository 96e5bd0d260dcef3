<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<siteinfo>
  <sitename>The Isles of Orrow</sitename>
  <dbname>sample-en</dbname>
  <case>first-letter</case>
  <namespaces>
    <namespace key="0"/>
    <namespace key="6">File</namespace>
    <namespace key="10">Template</namespace>
    <namespace key="14">Category</namespace>
  </namespaces>
</siteinfo>

<page><title>Orrow</title><ns>0</ns><id>1</id><revision><id>101</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{Infobox islands
| name = Isles of Orrow
| capital = [[Port Sellick]]
| area = {{convert|214|km2}}
| population = 6,480
| highest_point = [[Mount Tarn]]
}}
The '''Isles of Orrow''' are an invented group of three islands in a cold northern sea. They exist only in this sample, as do all the places and books named in it. The islanders live by [[Herring fishery|fishing]] and by making [[Orrow ware|pottery]].<ref name="gazetteer">''A Gazetteer of Orrow'', third edition, p. 4.</ref>

== Islands ==
{| class="wikitable"
|+ The three islands
! Island !! Area (km<sup>2</sup>) !! People
|-
| Great Orrow || 171 || 5,900
|-
| Little Orrow || 41 || 580
|-
| [[Gannet Rock]] || 2 || 0
|}

== Getting there ==
The [[Orrow ferry]] calls at [[Port Sellick]] twice a week.<ref name="gazetteer"/> Ships steer for the [[Skerry Light]], which stands at the mouth of the sound.
[[Category:Places]]]]></text></revision></page>

<page><title>Skerry Light</title><ns>0</ns><id>2</id><revision><id>102</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{Infobox lighthouse
| name = Skerry Light
| location = Off [[Port Sellick]], [[Orrow]]
| height = {{convert|31|m|ft}}
| first_lit = 1868
| lens = [[Beehive lens]]
| range = {{convert|14|nmi}}
| image_size = 250px
}}
The '''Skerry Light''' is a granite lighthouse on a reef at the mouth of Sellick Sound, in the invented [[Orrow|Isles of Orrow]]. The Skerry Light was first lit in 1868.<ref name="board">''Minutes of the Orrow Harbour Board'', volume 2, p. 61.</ref> Its tower is {{convert|31|m|ft}} tall, and it shows two white flashes every twenty seconds.<!-- Check the flashes against the 1911 list. -->

== History ==
The harbour board voted for a light after the [[wreck of the Marigold]], a coal brig that struck the reef in fog.<ref name="board"/> The masons could work only at low water, so the first ten courses took three summers to lay.<ref>''Building on the Reef'', pp. 12–19.</ref> Each block was cut at [[Tarn quarry]] and dovetailed into its neighbours.

[[File:Skerry Light at dusk.jpg|thumb|The tower, seen from the deck of the [[Orrow ferry|ferry]]]]

== The light ==
A [[beehive lens]] gathers the lamp into a level beam. The curve of the sea limits its reach: from a height of <math>h</math> metres the horizon lies about <math>2.07\sqrt{h}</math> nautical miles away. On a clear night it shows from {{Chart square|K7}}, well out on the herring grounds.

{| class="wikitable"
|+ Lamps in the tower
! From !! Fuel !! Brightness (candela)
|-
| 1868 || Colza oil || 9,000
|-
| 1904 || Paraffin vapour || 120,000
|-
| 1961 || Electricity || 10<sup>6</sup>
|}

== See also ==
* [[Sellick lifeboat]]
* [[Fog bell]]
[[Category:Seafaring]]
[[Category:Buildings]]]]></text></revision></page>

<page><title>The Skerry</title><ns>0</ns><id>3</id><revision><id>103</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[#REDIRECT [[Skerry Light]]]]></text></revision></page>

<page><title>Port Sellick</title><ns>0</ns><id>4</id><revision><id>104</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Port Sellick''' is the only town of [[Orrow]], built in terraces above a deep harbour. {{As of|2020}}, it had 3,150 inhabitants.<ref>''Orrow Census Tables'', table 1.</ref>

== Harbour ==
The breakwater at Port Sellick is 420 metres long. It shelters the boats of the [[herring fishery]], the berth of the [[Orrow ferry]] and the slip of the [[Sellick lifeboat]].

The [[Skerry Light]] was first lit in 1868, and from then on ships entered by night.<ref>''A Gazetteer of Orrow'', third edition, p. 22.</ref> Trade doubled within a decade.
[[Category:Places]]
[[Category:Seafaring]]]]></text></revision></page>

<page><title>Orrow ferry</title><ns>0</ns><id>5</id><revision><id>105</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''Orrow ferry''' carries people, post and sheep between the mainland and [[Port Sellick]]. The crossing takes five hours in fair weather, and passes close under the [[Skerry Light]].

The breakwater at Port Sellick is 380 metres long.<ref>''Sailing Directions for Sellick Sound'', p. 7.</ref> In an easterly gale the ferry waits behind it, beside the [[Sellick lifeboat|lifeboat]], sometimes for days.
[[Category:Seafaring]]]]></text></revision></page>

<page><title>Wreck of the Marigold</title><ns>0</ns><id>6</id><revision><id>106</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''''Marigold''''' was a coal brig that struck the reef outside [[Port Sellick]] in November 1859. Boats of the [[herring fishery]] took off all nine of her crew before she broke up.<ref>''Minutes of the Orrow Harbour Board'', volume 1, p. 140.</ref>

She lies in {{Chart square|J4}} under eleven metres of water. Her loss led to the building of the [[Skerry Light]] and to the first [[Sellick lifeboat]].
[[Category:Seafaring]]]]></text></revision></page>

<page><title>Sellick lifeboat</title><ns>0</ns><id>7</id><revision><id>107</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''Sellick lifeboat''' has been crewed by volunteers from [[Port Sellick]] since 1861, two years after the [[wreck of the Marigold]]. The first boat pulled ten oars and righted herself when capsized.

A rocket from the [[Skerry Light]] used to call out the crew. Most launches today go to the [[herring fishery|herring boats]].
[[Category:Seafaring]]]]></text></revision></page>

<page><title>Beehive lens</title><ns>0</ns><id>8</id><revision><id>108</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[A '''beehive lens''' is a barrel of glass prisms, stacked in rings around a lamp. Each ring bends its share of the light towards the horizon, so the lens weighs far less than a solid one would.

The lens of the [[Skerry Light]] has 212 prisms and floats on a bath of mercury. It came to [[Port Sellick]] packed in straw, aboard the [[Orrow ferry]].
[[Category:Seafaring]]]]></text></revision></page>

<page><title>Herring fishery</title><ns>0</ns><id>9</id><revision><id>109</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''herring fishery''' of [[Orrow]] runs from June to September. Boats leave [[Port Sellick]] at dusk, shoot their drift nets beyond the [[Skerry Light]], and haul them at dawn.

The catch is packed with salt in crocks of [[Orrow ware]]. In the best year, 1907, the boats landed {{Barrels|48,000}}.<ref>''Orrow Census Tables'', table 9.</ref>
[[Category:Seafaring]]]]></text></revision></page>

<page><title>Orrow ware</title><ns>0</ns><id>10</id><revision><id>110</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Orrow ware''' is a grey-green stoneware, thrown from [[blue clay]] and finished with [[kelp glaze]]. It began as crocks for salted fish, and is now sold mostly as bowls and jugs.

== Making ==
# The clay weathers outdoors for one winter.
# Pots are thrown on a [[kick wheel]] and dried for a week.
# They are glazed raw, and fired once in the [[Long Kiln]].

Sound pieces are stamped by the [[Potters' Guild]].<ref>''The Guild Book'', rule 3.</ref>
[[Category:Pottery]]]]></text></revision></page>

<page><title>Long Kiln</title><ns>0</ns><id>11</id><revision><id>111</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''Long Kiln''' is a wood-fired tunnel that climbs a slope of [[Mount Tarn]]. A firing of the Long Kiln lasts four days and reaches {{convert|1280|C}}.<ref>''The Guild Book'', rule 11.</ref> It holds two thousand pieces of [[Orrow ware]].

The [[Potters' Guild]] fires it in spring and autumn. Pots nearest the firebox take the most ash, and their [[kelp glaze]] runs darkest.
[[Category:Pottery]]
[[Category:Buildings]]]]></text></revision></page>

<page><title>Kelp glaze</title><ns>0</ns><id>12</id><revision><id>112</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Kelp glaze''' is made from the ash of burnt seaweed, washed and mixed with an equal weight of [[blue clay]]. The soda in the ash, {{chem|Na|2|CO|3}}, lowers the melting point, and iron from the clay turns the glass green.

It gives [[Orrow ware]] its colour, but only in the smoky air of the [[Long Kiln]]. In an electric kiln it comes out brown.
[[Category:Pottery]]]]></text></revision></page>

<page><title>Blue clay</title><ns>0</ns><id>13</id><revision><id>113</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Blue clay''' is dug from a bed two metres thick on the shore of Great Orrow. It is blue only when wet, and fires to a pale grey. The clay shrinks by 12 percent between the [[kick wheel|wheel]] and the shelf.

It forms the body of all [[Orrow ware]] and half of its [[kelp glaze]]. The [[Potters' Guild]] limits how much may be dug each year.
[[Category:Pottery]]]]></text></revision></page>

<page><title>Kick wheel</title><ns>0</ns><id>14</id><revision><id>114</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[A '''kick wheel''' is a potter's wheel that is driven by the foot. On Orrow the flywheel is a disc of granite, heavy enough to keep turning while a crock of [[blue clay]] is drawn up.

Every piece of [[Orrow ware]] is still thrown on one, by a rule of the [[Potters' Guild]].
[[Category:Pottery]]]]></text></revision></page>

<page><title>Potters' Guild</title><ns>0</ns><id>15</id><revision><id>115</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''Potters' Guild''' owns the [[Long Kiln]] and the pits of [[blue clay]]. It was founded in 1794 by eleven workshops that could not each afford their own firewood.<ref>''The Guild Book'', preface.</ref>

; Apprentice : Spends three years at the [[kick wheel]].
; Member : May stamp [[Orrow ware]], and must take a night's watch at each firing.
[[Category:Pottery]]]]></text></revision></page>

<page><title>Mount Tarn</title><ns>0</ns><id>16</id><revision><id>116</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Mount Tarn''' is the highest hill of [[Orrow]], at {{convert|612|m|ft}}. A small lake lies just below the summit, and drains through [[Sundew Moss]] to the sea.

The [[Orrow vole]] lives on its grassy slopes, and [[storm petrel]]s nest in the scree above [[Tarn quarry]]. From the top, [[Gannet Rock]] can be seen to the west.
[[Category:Places]]
[[Category:Nature]]]]></text></revision></page>

<page><title>Gannet Rock</title><ns>0</ns><id>17</id><revision><id>117</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Gannet Rock''' is the smallest of the [[Orrow|Isles of Orrow]], a bare stack on which nobody lives. About 9,000 pairs of gannets breed on Gannet Rock.<ref>''Orrow Bird Report'', number 40, p. 3.</ref>

[[Storm petrel]]s nest in its cracks, safe because neither rats nor the [[Orrow vole]] have ever reached it. Counts are made by telescope from [[Mount Tarn]].
[[Category:Places]]
[[Category:Nature]]]]></text></revision></page>

<page><title>Storm petrel</title><ns>0</ns><id>18</id><revision><id>118</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''storm petrel''' is a seabird no larger than a sparrow. It feeds far out at sea, and comes ashore only after dark to avoid the gulls.

On Orrow it breeds on [[Gannet Rock]], on [[Mount Tarn]] and in the spoil heaps of [[Tarn quarry]]. It lays one egg a year.<ref>''Orrow Bird Report'', number 40, p. 8.</ref>
[[Category:Nature]]]]></text></revision></page>

<page><title>Orrow vole</title><ns>0</ns><id>19</id><revision><id>119</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[The '''Orrow vole''' is a dark, short-tailed rodent found only on Great Orrow. It cuts runways through the grass of [[Mount Tarn]] and along the dry edges of [[Sundew Moss]].

Its numbers peak every fourth year. It is a myth that the voles swim to [[Gannet Rock]] in those years.
[[Category:Nature]]]]></text></revision></page>

<page><title>Sundew Moss</title><ns>0</ns><id>20</id><revision><id>120</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Sundew Moss''' is a peat bog at the foot of [[Mount Tarn]], named for the insect-eating plants that redden it in July. The peat is six metres deep, and grows by about a millimetre a year.

A boardwalk crosses it from [[Tarn quarry]], and is the best place to see the [[Orrow vole]].
[[Category:Places]]
[[Category:Nature]]]]></text></revision></page>

<page><title>Tarn quarry</title><ns>0</ns><id>21</id><revision><id>121</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''Tarn quarry''' is a disused granite working on [[Mount Tarn]]. A tramway once ran from it, around [[Sundew Moss]], to the shore.

The quarry closed in 1931, and is now a reserve for the [[storm petrel]].{{Citation needed}}
[[Category:Places]]
[[Category:Nature]]]]></text></revision></page>

<page><title>Template:Chart square</title><ns>10</ns><id>22</id><revision><id>122</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{#invoke:Chart|square|{{{1}}}}}]]></text></revision></page>

<page><title>Template:Barrels</title><ns>10</ns><id>23</id><revision><id>123</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{{1}}} barrels of herring<noinclude>A catch, in the measure of the harbour board.</noinclude>]]></text></revision></page>
</mediawiki>
