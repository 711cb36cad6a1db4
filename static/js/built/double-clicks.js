document.addEventListener("click",t=>{t.detail>1&&t.target instanceof Element&&t.target.closest("form[method=post] button")&&t.preventDefault()},!0);
