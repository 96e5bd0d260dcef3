// Marks, in the contents, the section that is being read.
"use strict";

{
  const links = [...document.querySelectorAll(".contents a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));

  const mark = () => {
    const current = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < innerHeight / 4);
    links.forEach((link, place) => (link.ariaCurrent = place === current ? "location" : null));
  };

  addEventListener("scroll", mark, { passive: true });
}
