async function t(t){try{return await navigator.clipboard.writeText(t.value),!0}catch{return t.select(),document.execCommand("copy")}}export{t as c};
