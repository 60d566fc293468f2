from kb_builder.workspace.folder import Folder


class Growing(Folder):
    pass
