function t(t){const e=t.codePointAt(0)??0;let o=e;for(;/\p{Nd}/u.test(String.fromCodePoint(o-1));)o--;return""+(e-o)%10}const e=e=>e.replace(/\p{Cf}/gu,"").replace(/\p{Nd}/gu,t);export{e as w};
