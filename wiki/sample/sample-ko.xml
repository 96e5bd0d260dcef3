<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ko">
<siteinfo>
  <sitename>별마루 이야기</sitename>
  <dbname>sample-ko</dbname>
  <case>first-letter</case>
  <namespaces>
    <namespace key="0"/>
    <namespace key="6">파일</namespace>
    <namespace key="10">틀</namespace>
    <namespace key="14">분류</namespace>
  </namespaces>
</siteinfo>

<page><title>별마루 천문대</title><ns>0</ns><id>1</id><revision><id>101</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{Infobox 천문대
| 이름 = 별마루 천문대
| 위치 = [[솔바람 마을]]
| 고도 = 940 m
}}
'''별마루 천문대'''는 이 예제를 위해 지어낸 천문대이다. 별마루 천문대는 1998년에 문을 열었다.<ref>《별마루 연보》 제1호, 2쪽.</ref>

== 시설 ==
둥근 지붕 아래에 [[은하 망원경]]이 있다. 해마다 8월에는 [[솔바람 마을]]과 함께 [[별똥별 축제]]를 연다.
[[분류:천문]]]]></text></revision></page>

<page><title>은하 망원경</title><ns>0</ns><id>2</id><revision><id>102</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''은하 망원경'''은 [[별마루 천문대]]의 반사 망원경이다. 주경의 지름은 80센티미터이며, 거울은 삼 년마다 새로 코팅한다.

[[별똥별 축제]] 기간에는 [[솔바람 마을]] 주민 누구나 들여다볼 수 있다.
[[분류:천문]]]]></text></revision></page>

<page><title>솔바람 마을</title><ns>0</ns><id>3</id><revision><id>103</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''솔바람 마을'''은 소나무 숲에 둘러싸인 산골 마을이다. 뒷산의 [[별마루 천문대]]는 1998년에 문을 열었다.<ref>《솔바람 마을지》, 57쪽.</ref>

주민들은 [[은하 망원경]]의 관측을 돕기 위해 밤 열 시에 가로등을 끈다. 가장 큰 행사는 [[별똥별 축제]]이다.
[[분류:마을]]]]></text></revision></page>

<page><title>별똥별 축제</title><ns>0</ns><id>4</id><revision><id>104</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''별똥별 축제'''는 8월 중순에 [[솔바람 마을]]에서 사흘 동안 열린다. 사람들은 [[별마루 천문대]] 앞 풀밭에 누워 유성을 센다.

가장 많이 센 사람은 [[은하 망원경]]을 하룻밤 빌릴 수 있다.
[[분류:천문]]]]></text></revision></page>
</mediawiki>
