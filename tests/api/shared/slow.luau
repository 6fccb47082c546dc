task.wait(0.5)
return { at = clock() }
